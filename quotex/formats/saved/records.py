"""A result as a line of JSONL, and back."""

from collections.abc import Mapping
from typing import Any

from quotex.extraction.articles import Article
from quotex.extraction.quotations import SPEAKER_FACTS, Quotation
from quotex.extraction.results import Result, digest
from quotex.formats.read.tables import distinct
from quotex.formats.saved.columns import ARTICLE_TEXT, LANG, PASSED, RECORD
from quotex.support.errors import QuotexError

VERSION = 1
DAMAGE = (KeyError, IndexError, TypeError, ValueError, AttributeError)  # what reading an edited record can raise


def to_record(result: Result, with_text: bool = False) -> dict[str, Any]:
    """The id, the pieces, the user's columns, and under `quotex` whatever else is needed to read it back."""
    article = result.article
    first = {"id": article.id, "quotes": [piece.to_json() for piece in result.quotations]}
    last: dict[str, Any] = {}
    if result.lang_detected:
        last[LANG] = result.lang
    if with_text and result.has_text:
        last["text"] = article.text
    names = distinct(article.extra, [*first, *last, RECORD], PASSED)
    about = {
        "version": VERSION,
        "article": result.digest,
        "lang": result.lang,
        "names": result.names,
        "forms": result.forms,
        "nouns": result.nouns,
        "wrong": [piece.to_json() for piece in result.wrong],
        "added": list(last),
        "renamed": {new: old for new, old in zip(names, article.extra, strict=True) if new != old},
    }
    passed = dict(zip(names, article.extra.values(), strict=True))
    return first | passed | last | {RECORD: {key: value for key, value in about.items() if value}}


def is_record(item: Mapping[str, Any]) -> bool:
    """Whether `to_record` wrote it. Any other object with a `quotes` key is somebody's article."""
    about = item.get(RECORD)
    return isinstance(about, dict) and "version" in about and "quotes" in item


def from_record(item: Mapping[str, Any]) -> Result:
    """The result that `to_record` wrote. It has its text only if that was saved, and is unchanged."""
    if not is_record(item):
        raise QuotexError("it is not a saved result, as the file's first line is; keep articles in a file of their own")
    try:
        check_version(item[RECORD])
        return _result(item, item[RECORD])
    except DAMAGE as error:
        raise QuotexError(f"the saved result is damaged ({error!r}); extract it again") from None


def check_version(about: Mapping[str, Any]) -> None:
    """Refuse what a later release wrote."""
    if about["version"] > VERSION:
        raise QuotexError(f"it has format version {about['version']}, newer than {VERSION}; upgrade quotex")


def text_with(wanted: str, *candidates: Any) -> str | None:
    """The first candidate that is the text with this digest."""
    return next((text for text in candidates if isinstance(text, str) and digest(text) == wanted), None)


def checked(piece: Quotation) -> Quotation:
    """The same piece, unless somebody's edit has left a value of the wrong type in it."""
    for part in (piece, piece.cue, piece.speaker, piece.sentence):
        if part and not (isinstance(part.start, int) and isinstance(part.end, int) and isinstance(part.text, str)):
            raise TypeError("start and end must be numbers, and text a string")
    if piece.kind not in ("direct", "indirect") or piece.sentence is None:
        raise ValueError("a quotation needs its kind and its sentence")
    if not all(map(_is_number, [piece.confidence, piece.speaker and piece.speaker.name_confidence])):
        raise TypeError("a confidence must be a number")
    if piece.speaker:
        _check_strings([getattr(piece.speaker, field) for field in ("name", "group", *SPEAKER_FACTS)])
    return piece


def _result(item: Mapping[str, Any], about: Mapping[str, Any]) -> Result:
    added = about.get("added", ())
    renamed = about.get("renamed", {})
    ours = {"id", "quotes", RECORD, *added}
    extra = {renamed.get(key, key): value for key, value in item.items() if key not in ours}
    text = text_with(about["article"], item.get("text"), extra.get(ARTICLE_TEXT))
    forms = [(str(short), str(full)) for short, full in about.get("forms", ())]
    names = dict(about.get("names", {}))
    _check_strings([about.get("lang"), *names.values()])
    return Result(
        Article(item["id"] if isinstance(item["id"], int) else str(item["id"]), text or "", extra),
        [checked(Quotation.from_json(piece)) for piece in item["quotes"]],
        forms,
        list(about.get("nouns", ())),
        names,
        lang=about.get("lang"),
        lang_detected=LANG in added,
        wrong=[checked(Quotation.from_json(piece)) for piece in about.get("wrong", ())],
        saved_digest=str(about["article"]) if text is None else None,
    )


def _is_number(value: Any) -> bool:
    return value is None or isinstance(value, (int, float))


def _check_strings(values: list[Any]) -> None:
    for value in values:
        if value is not None and not isinstance(value, str):
            raise TypeError(f"{value!r} is not a string")
