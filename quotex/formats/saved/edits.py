"""A sheet's rows read back, with what a user changed in them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from quotex.document import clean, folded
from quotex.extraction.articles import Article
from quotex.extraction.quotations import SPEAKER_FACTS, Excerpt, Quotation, Speaker
from quotex.extraction.results import Result
from quotex.extraction.statements import statements
from quotex.formats.saved.columns import ADDED, ARTICLE_TEXT, COLUMNS, LANG, PASSED, RECORD, WRONG
from quotex.formats.saved.records import DAMAGE, check_version, checked, text_with
from quotex.support.errors import QuotexError

Cells = Mapping[str, Any]
_NOT_WRONG = {"n", "no", "nao", "0", "false", "falso", "ok", "right", "correct", "certo", "correto", "correcto"}
_ALLOWED = {"type": ("person", "organisation", "other"), "gender": ("f", "m")}
_FORMULA_GUARD = re.compile(r"^'(?=\s*[=+\-@\t\r])")
_UNSAVED = re.compile(r"[\s\x00-\x1f\ufffd-\uffff]")  # what a workbook cannot hold, or a spreadsheet may change
_NOBODY = Speaker(0, 0, "", None)


@dataclass(frozen=True)
class SheetRow:
    place: str  # its file and row, for messages
    article: Article  # with its text only if the sheet has that
    digest: str
    lang: str | None
    shows_lang: bool
    nouns: list[str]
    written: list[Quotation]  # its pieces, as quotex wrote them
    pieces: list[Quotation]  # and with the user's changes
    is_edited: bool
    is_wrong: bool

    @property
    def is_correction(self) -> bool:
        """Whether a user has corrected it, in this sheet or in the one that this was written from."""
        speaker = self.written[0].speaker
        return self.is_edited or self.is_wrong or (speaker is not None and speaker.corrected)


def is_sheet(header: Cells) -> bool:
    """Whether these are the columns of a sheet of quotations that can be read back."""
    return RECORD in header and ("speaker_name" in header or "speaker_group" in header)


def read_row(place: str, cells: Cells, warn: Callable[[str], None]) -> SheetRow:
    """One row, with its changes. `warn` is told of a change that cannot be used."""
    try:
        return _row(place, {_unguarded(column): _unguarded(cell) for column, cell in cells.items()}, warn)
    except DAMAGE:
        raise QuotexError(f"its {RECORD!r} cell was changed or cut; restore it, or delete the row") from None


def results_of(rows: Iterable[SheetRow]) -> Iterator[Result]:
    """The articles that the rows come from, however the sheet was sorted."""
    by_article: dict[tuple[str | int, str], list[SheetRow]] = {}
    for row in rows:
        by_article.setdefault((row.article.id, row.digest), []).append(row)
    for own in by_article.values():
        first = own[0]
        yield Result(
            first.article,
            in_order(piece for row in own if not row.is_wrong for piece in row.pieces),
            forms=[],
            nouns=sorted({noun for row in own for noun in row.nouns} - _typed_names(own)),
            lang=first.lang,
            lang_detected=first.shows_lang,
            wrong=in_order(piece for row in own if row.is_wrong for piece in row.pieces),
            saved_digest=None if first.article.text else first.digest,
        )


def in_order(pieces: Iterable[Quotation]) -> list[Quotation]:
    """As `extract` orders them. A row that was copied counts once."""
    by_place = {(piece.start, -piece.end, piece.kind): piece for piece in pieces}
    return [by_place[place] for place in sorted(by_place)]


def _row(place: str, cells: Cells, warn: Callable[[str], None]) -> SheetRow:
    if not cells.get(RECORD):
        raise QuotexError(f"its {RECORD!r} cell is empty; only rows that quotex wrote can be read back")
    if "text" not in cells:
        raise QuotexError("the column 'text' was deleted or renamed; restore it")
    record = json.loads(cells[RECORD])
    check_version(record)
    sentence = Excerpt(record["sentence"][0], record["sentence"][1], _text(cells.get("sentence") or cells["text"]))
    written = [checked(_piece(values, _text(cells["text"]), sentence)) for values in record["pieces"]]
    speaker = written[0].speaker or _NOBODY
    changes = _changes(speaker, cells, lambda message: warn(f"{place}: {message}"))
    for column, value in {"speaker": speaker.text, "kind": statements("", written)[0].kind}.items():
        if column in cells and "name" not in changes and not _is_same(_text(cells[column]), value):
            warn(f"{place}: the change in {column!r} is not used; correct 'speaker_name', or mark {WRONG!r}")
    shows_lang = LANG in record["added"]
    extra = _passed(cells, shows_lang)
    mark = _text(cells.get(WRONG)).strip()
    return SheetRow(
        place,
        Article(record["id"], _article_text(record["article"], extra.get(ARTICLE_TEXT)), extra),
        record["article"],
        record["lang"],
        shows_lang,
        nouns=[speaker.name] if record["noun"] and speaker.name and "name" not in changes else [],
        written=written,
        pieces=[_edited(piece, speaker.name, changes) for piece in written],
        is_edited=bool(changes),
        is_wrong=bool(mark) and folded(mark) not in _NOT_WRONG,
    )


def _typed_names(rows: Iterable[SheetRow]) -> set[str | None]:
    speakers = [piece.speaker for row in rows for piece in row.pieces if piece.speaker]
    return {speaker.name for speaker in speakers if speaker.corrected}


def _piece(values: list[Any], row_text: str, sentence: Excerpt) -> Quotation:
    kind, start, end, confidence, cue, speaker, first, last = values
    return Quotation(
        kind,
        start,
        end,
        row_text[first:last],
        confidence,
        Excerpt(*cue) if cue else None,
        Speaker(*speaker) if speaker else None,
        sentence,
    )


def _changes(speaker: Speaker, cells: Cells, warn: Callable[[str], None]) -> dict[str, Any]:
    """The speaker's fields that the user changed, with their new values."""
    changes: dict[str, Any] = {}
    for field in ("name", "group", *SPEAKER_FACTS):
        column = f"speaker_{field}"
        value = clean(_text(cells.get(column)))
        if column not in cells or _is_same(value, getattr(speaker, field) or ""):
            continue
        if field in _ALLOWED:
            value = value.lower().replace("organization", "organisation")
            if value and value not in _ALLOWED[field]:
                warn(f"{value!r} is not used; {column!r} takes {' or '.join(_ALLOWED[field])}, or nothing")
                continue
        changes[field] = value or None
    if "name" not in changes:
        return changes
    # All that the model said of the speaker was said of somebody else, unless only the spelling changed.
    is_respelt = folded(changes["name"] or "") == folded(speaker.name or "")
    stale = ["group"] if is_respelt else ["group", *SPEAKER_FACTS]
    return dict.fromkeys(["name_confidence", *stale]) | {"corrected": True} | changes


def _edited(piece: Quotation, row_name: str | None, changes: Mapping[str, Any]) -> Quotation:
    speaker = piece.speaker or replace(_NOBODY, start=piece.start, end=piece.start)
    if not changes or speaker.name not in (row_name, None):  # a direct part may quote somebody else
        return piece
    return replace(piece, speaker=replace(speaker, **changes))


def _is_same(cell: str, written: str) -> bool:
    """Whether a cell is as it was written, but for what saving can do to it. Windows-1252 turns some letters to "?"."""
    if cell == written:
        return True
    kept = _UNSAVED.sub("", clean(written))
    saved_as = [kept.encode(encoding, "replace").decode(encoding) for encoding in ("utf-8", "cp1252")]
    saved_as.append(kept.encode(errors="backslashreplace").decode())
    return _UNSAVED.sub("", clean(cell)) in saved_as


def _passed(cells: Cells, shows_lang: bool) -> dict[str, Any]:
    ours = {*COLUMNS, *ADDED, LANG} if shows_lang else {*COLUMNS, *ADDED}
    extra = {}
    for column, cell in cells.items():
        if column not in ours:
            own_name = column.removeprefix(PASSED)
            extra[own_name if own_name.lower() in ours else column] = None if cell == "" else cell
    return extra


def _article_text(digest: str, cell: Any) -> str:
    """A spreadsheet may change line ends, and then offsets would point at other words."""
    if not isinstance(cell, str):
        return ""
    unix = cell.replace("\r\n", "\n")
    return text_with(digest, cell, unix, unix.replace("\n", "\r\n")) or ""


def _unguarded(cell: Any) -> Any:
    return _FORMULA_GUARD.sub("", cell) if isinstance(cell, str) else cell


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell)
