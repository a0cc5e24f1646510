"""Articles with what a model found in them and what a user made of it, for training."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from quotex.archive import reading
from quotex.extraction.articles import Article
from quotex.extraction.quotations import Quotation
from quotex.extraction.results import Result
from quotex.formats.read import inputs
from quotex.formats.saved import edits
from quotex.formats.saved.corrections import Corrections, place_of
from quotex.support.errors import QuotexError


@dataclass(frozen=True)
class CheckedPiece:
    quotation: Quotation  # with the user's changes; a speaker that the user gave to a row with none has start == end
    name_changed: bool  # then `quotation.speaker.name` is as the user typed it, or None if they took it away
    marked_wrong: bool
    in_sheet: bool  # whether it stands in one of the sheets, so that the user may have seen it


@dataclass(frozen=True)
class CheckedArticle:
    id: str | int
    text: str
    lang: str | None  # that it was extracted in
    pieces: list[CheckedPiece]  # in the order that `extract` gives


def checked_articles(
    paths: Sequence[Path], sheets: Sequence[Path], warn: Callable[[str], None]
) -> list[CheckedArticle]:
    """Each article that saved results or a sheet tell of, and whose text is in one of the files.

    `paths` may hold saved JSONL, sheets and the articles themselves, in any mix. `sheets` are corrected sheets.
    """
    failures: list[str] = []
    reader = inputs.Reader(failures.append, warn, saved=reading.saved_output(warn, as_rows=True))
    documents = list(reader.read(list(map(str, paths))))
    if failures:
        raise QuotexError(f"{failures[0]}.")
    rows = [row for row in documents if isinstance(row, edits.SheetRow)] + reading.sheet_rows(sheets, warn)
    saved = [result for result in documents if isinstance(result, Result)]
    unextracted = [Result(article, [], [], []) for article in documents if isinstance(article, Article)]
    from_sheets = list(edits.results_of(rows))
    texts = {result.digest: result.article.text for result in [*saved, *from_sheets, *unextracted] if result.has_text}
    results: dict[str, Result] = {}
    for result in saved + from_sheets:  # saved results have every piece, and a sheet may have only some
        results.setdefault(result.digest, result)
    textless = [result.article.id for result in results.values() if result.digest not in texts]
    if textless:
        remedy = "Give the articles too, or results that were saved with --with-text"
        if len(textless) == len(results):
            raise QuotexError(f"The text of the articles is in none of these files. {remedy}.")
        warn(f"{len(textless)} articles are left out for lack of their text, such as {textless[0]}. {remedy}")
    corrections = Corrections(rows)
    return [_checked(result, texts[key], corrections) for key, result in results.items() if key in texts]


def _checked(result: Result, text: str, corrections: Corrections) -> CheckedArticle:
    in_sheets = edits.in_order(piece for row in corrections.rows_of(result) for piece in row.pieces)
    shown = set(map(place_of, in_sheets))
    known = set(map(place_of, result.quotations + result.wrong))
    missing = [piece for piece in in_sheets if place_of(piece) not in known]
    result = corrections.apply(replace(result, quotations=result.quotations + missing))
    wrong = set(map(place_of, result.wrong))
    pieces = [
        CheckedPiece(
            replace(piece, text=text[piece.start : piece.end]),
            name_changed=piece.speaker is not None and piece.speaker.corrected,
            marked_wrong=place_of(piece) in wrong,
            in_sheet=place_of(piece) in shown,
        )
        for piece in edits.in_order(result.quotations + result.wrong)
    ]
    return CheckedArticle(result.article.id, text, result.lang, pieces)
