"""JSON Lines, and JSON files that hold a list of objects or a single one."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TextIO

from quotex.formats.read import encoding
from quotex.formats.read.sources import Row, Source, Table
from quotex.support.errors import QuotexError


def read(source: Source) -> Iterator[Table]:
    with encoding.open_source(source) as file:
        yield Table(_rows(file, source.suffix))


def _rows(file: TextIO, suffix: str) -> Iterator[Row]:
    top = []
    for line in file:
        top.append(line)
        if line.strip():
            break
    first = "".join(top).strip()
    opens_a_whole = first.startswith("[") or first == "{"
    if not (opens_a_whole or suffix == ".json"):
        yield from _lines(chain(top, file))
        return
    lines = [*top, *file]
    try:
        items = _values(encoding.check("".join(lines)))
    except (ValueError, RecursionError, QuotexError) as error:
        if opens_a_whole and isinstance(_parsed(first), QuotexError):
            raise QuotexError(f"it is not JSON ({error})") from None
        items = None
    if items is None or (len(items) > 1 and isinstance(_parsed(first), dict | list)):
        yield from _lines(lines)
        return
    records = items[0] if len(items) == 1 and isinstance(items[0], list) else items
    for number, record in enumerate(records, 1):
        yield f"item {number}", _as_row(record)


def _values(text: str) -> list[Any]:
    """The values that stand one after another in a text, as jq writes them."""
    decoder = _decoder()
    values = []
    position = _after_space(text, 0)
    while position < len(text):
        value, end = decoder.raw_decode(text, position)
        values.append(value)
        position = _after_space(text, end)
    return values


def _after_space(text: str, position: int) -> int:
    while position < len(text) and text[position].isspace():
        position += 1
    return position


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield f"line {number}", _as_row(_parsed(line))


def _parsed(line: str) -> Any:
    try:
        # Files that were joined end to end have a BOM where each began.
        return _decoder().decode(encoding.check(line).removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        return QuotexError(f"it is not JSON ({getattr(error, 'msg', error)})")
    except QuotexError as error:
        return error


def _decoder() -> json.JSONDecoder:
    return json.JSONDecoder(parse_constant=lambda _: None)  # NaN is how pandas writes an empty cell


def _as_row(item: Any) -> dict[str, Any] | QuotexError:
    return item if isinstance(item, dict | QuotexError) else QuotexError("it is not a JSON object")
