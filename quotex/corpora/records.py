"""The label format: one JSON object a line, for gold labels and predictions alike (docs/formats.md)."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from quotex.document import Document, Entity, Origin, Quote, Span
from quotex.support.errors import QuotexError
from quotex.support.storage import write_text

VERSION = 1
KINDS = ("direct", "indirect")


def read_records(path: Path) -> list[Document]:
    """Read a label file. A document has no text yet, unless its record carries one."""
    documents: dict[str, Document] = {}
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            document = from_record(json.loads(line))
            if documents.setdefault(document.id, document) is not document:
                raise ValueError(f"the id {document.id!r} is used twice")
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise QuotexError(f"{path}, line {number}: {_cause(error)}. See docs/formats.md for the format.") from None
    return list(documents.values())


def read_lines(path: Path) -> list[str]:
    """The lines of a label file, which may be compressed."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
            return file.read().split("\n")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise QuotexError(f"{path} is not a whole gzip file ({error}). Copy it again.") from None
    except UnicodeDecodeError:
        raise QuotexError(f"{path} is not UTF-8 text. Save it as UTF-8, with one JSON object a line.") from None


def write_records(path: Path, documents: Iterable[Document]) -> None:
    write_text(path, "".join(to_line(document) + "\n" for document in documents))


def from_record(record: Any) -> Document:
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    if record.get("version", 1) != VERSION:
        raise ValueError(f"format version {record['version']!r} is unknown to this release; upgrade quotex")
    for field in ("text", "file", "sha1", "split"):
        if not isinstance(record.get(field), str | None):
            raise ValueError(f"{field!r} must be a string")
    origin = None
    if record.get("file") is not None:
        lines = _span(record["lines"]) if record.get("lines") is not None else None
        row = record.get("row")
        if row is not None and not (isinstance(row, int) and row >= 0):
            raise ValueError("'row' must be a whole number, 0 or more")
        origin = Origin(record["file"], record.get("sha1"), (lines.start, lines.end) if lines else None, row)
    document = Document(
        id=str(record["id"]),
        split=record.get("split"),
        origin=origin,
        text=record.get("text"),
        entities=tuple(_entity(item) for item in record.get("entities") or ()),
        quotes=tuple(_quote(item) for item in record.get("quotes") or ()),
    )
    if document.text is not None:
        check_spans(document, len(document.text))
    elif origin and origin.lines:
        check_spans(document, origin.lines[1] - origin.lines[0])
    return document


def to_line(document: Document) -> str:
    """A record holds text only where no corpus does, so that corpus text never enters a prediction file."""
    record: dict[str, Any] = {"version": VERSION, "id": document.id, "split": document.split}
    if document.origin:
        record |= {"file": document.origin.file, "lines": document.origin.lines, "sha1": document.origin.sha1}
        record["row"] = document.origin.row
    else:
        record["text"] = document.text
    record = {field: value for field, value in record.items() if value is not None}
    record["entities"] = [_entity_record(entity) for entity in document.entities]
    record["quotes"] = [_quote_record(quote) for quote in document.quotes]
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def check_spans(document: Document, length: int) -> None:
    """Raise a ValueError if any labelled span ends after `length`."""
    spans: list[Span | None] = []
    for quote in document.quotes:
        spans += [*quote.content, quote.cue, quote.author]
    for entity in document.entities:
        spans += [*entity.mentions, *entity.named, entity.name, entity.role, entity.affiliation]
    for span in filter(None, spans):
        if span.end > length:
            raise ValueError(f"the span [{span.start}, {span.end}] passes the document's end at {length}")


def text_hash(text: str) -> str:
    return hashlib.sha1(text.encode()).hexdigest()[:12]


def check_sha1(record: Document, text: str) -> None:
    expected = record.origin and record.origin.sha1
    if expected and text_hash(text) != expected:
        raise QuotexError(
            f"The text of document {record.id} does not match its checksum {expected}. "
            "Correct the record, or fetch the corpus again with `make data`."
        )


def _entity(item: Any) -> Entity:
    if item.get("gender") not in (None, "f", "m"):
        raise ValueError(f"the gender {item['gender']!r} is neither 'f' nor 'm'")
    return Entity(
        item["type"],
        _spans(item["mentions"]),
        name=_optional_span(item, "name"),
        named=_spans(item.get("named") or ()),
        role=_optional_span(item, "role"),
        affiliation=_optional_span(item, "affiliation"),
        gender=item.get("gender"),
    )


def _entity_record(entity: Entity) -> dict[str, Any]:
    optional = {
        "name": _pair(entity.name),
        "named": [_pair(span) for span in entity.named],
        "role": _pair(entity.role),
        "affiliation": _pair(entity.affiliation),
        "gender": entity.gender,
    }
    record = {"type": entity.type, "mentions": [_pair(span) for span in entity.mentions]}
    return record | {field: value for field, value in optional.items() if value}


def _quote(item: Any) -> Quote:
    if item["kind"] not in KINDS:
        raise ValueError(f"the kind {item['kind']!r} is neither 'direct' nor 'indirect'")
    if "content" not in item and "start" in item:  # as `quotex extract` prints it
        ends = [part and [part["start"], part["end"]] for part in (item, item.get("cue"), item.get("speaker"))]
        item = {**item, "content": ends[:1], "cue": ends[1], "author": ends[2]}
    return Quote(
        item["kind"],
        _spans(item["content"]),
        cue=_optional_span(item, "cue"),
        author=_optional_span(item, "author"),
        confidence=_chance(item, "confidence"),
        name_confidence=_chance(item, "name_confidence"),
    )


def _chance(item: Any, field: str) -> float | None:
    chance = item.get(field)
    if chance is not None and not (isinstance(chance, int | float) and 0 <= chance <= 1):
        raise ValueError(f"the {field} {chance!r} is not a number from 0 to 1")
    return chance


def _optional_span(item: Any, field: str) -> Span | None:
    return _span(item[field]) if item.get(field) else None


def _quote_record(quote: Quote) -> dict[str, Any]:
    record: dict[str, Any] = {
        "kind": quote.kind,
        "content": [_pair(span) for span in quote.content],
        "cue": _pair(quote.cue),
        "author": _pair(quote.author),
    }
    if quote.confidence is not None:
        record["confidence"] = round(quote.confidence, 3)
    if quote.name_confidence is not None:
        record["name_confidence"] = round(quote.name_confidence, 3)
    return record


def _spans(pairs: Any) -> tuple[Span, ...]:
    return tuple(_span(pair) for pair in pairs)


def _span(pair: Any) -> Span:
    match pair:
        case [int(start), int(end)] if 0 <= start < end:
            return Span(start, end)
    raise ValueError(f"{pair!r} is not a span [start, end] with 0 <= start < end")


def _pair(span: Span | None) -> list[int] | None:
    return [span.start, span.end] if span else None


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not JSON ({error.msg})"
    return f"the field {error} is missing" if isinstance(error, KeyError) else str(error)
