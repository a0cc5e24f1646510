"""Rows of CSV, TSV and XLSX files, as people save them: any separator, a title above the header, empty rows."""

import csv
import datetime
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from quotex.formats.read import encoding
from quotex.support.errors import QuotexError

_HEADER_REACH = 30  # rows in which the header must stand
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"

Cells = list[Any]
Row = tuple[str, dict[str, Any] | QuotexError]  # where it is, and its cells by column or what is wrong with it
IsHeader = Callable[[Sequence[str]], bool]


class NoHeaderError(QuotexError):
    def __init__(self, seen: Sequence[Any]) -> None:
        super().__init__(", ".join(str(cell)[:30] for cell in seen[:12] if cell not in (None, "")))


def rows(path: Path, kind: str, is_header: IsHeader) -> Iterator[Row]:
    return _workbook(path, is_header) if kind == "xlsx" else _separated(path, is_header)


def _separated(path: Path, is_header: IsHeader) -> Iterator[Row]:
    csv.field_size_limit(2**31 - 1)
    with encoding.open_text(path) as file:
        top = list(islice(file, 10 * _HEADER_REACH))

        def width(separator: str) -> tuple[bool, int]:
            parsed = list(islice(csv.reader(top, delimiter=separator), _HEADER_REACH))
            header = next(filter(is_header, parsed), None)
            return header is not None, len(header or next(iter(parsed), []))

        # The separator is the one that shows a header. With a single column there is none, and commas are text.
        separator = max(_NO_SEPARATOR + _SEPARATORS, key=width)
        yield from _below_header(_parsed(chain(top, file), separator), is_header, "line")


def _parsed(lines: Iterable[str], separator: str) -> Iterator[tuple[int, Cells | QuotexError]]:
    reader = csv.reader(lines, delimiter=separator, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, [encoding.check(cell) for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            through = f", through line {reader.line_num}" if reader.line_num > line else ""
            yield line, QuotexError(f'a cell is wrongly quoted ({error}{through}); inside a cell, " must be doubled')
        except QuotexError as error:
            yield line, error


def _workbook(path: Path, is_header: IsHeader) -> Iterator[Row]:
    import openpyxl

    failures = []
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs write wrong ones
                cells = (
                    (n, [_value(cell) for cell in row]) for n, row in enumerate(sheet.iter_rows(values_only=True), 1)
                )
                try:
                    yield from _below_header(cells, is_header, f"{sheet.title}, row" if len(sheets) > 1 else "row")
                except NoHeaderError as error:
                    failures.append(error)
        except Exception as error:  # the library raises many kinds for a damaged file
            raise QuotexError(f"it is not a readable XLSX workbook ({error}); save it again as .xlsx") from None
    if failures and len(failures) == len(sheets):
        raise failures[0]


def _value(cell: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return unescape(cell) if isinstance(cell, str) else cell


def _below_header(numbered: Iterable[tuple[int, Cells | QuotexError]], is_header: IsHeader, unit: str) -> Iterator[Row]:
    filled = ((n, row) for n, row in numbered if isinstance(row, QuotexError) or any(map(_has_content, row)))
    above: list[Cells] = []
    for _, row in islice(filled, _HEADER_REACH):
        if not isinstance(row, QuotexError):
            above.append(names := ["" if cell is None else str(cell).strip() for cell in row])
            if is_header(names):
                break
    else:
        if above:
            raise NoHeaderError(max(above[:3], key=len))
        return
    columns = distinct([name or f"column {number}" for number, name in enumerate(names, 1)])
    for number, row in filled:
        if isinstance(row, QuotexError):
            yield f"{unit} {number}", row
        elif unit == "line" and any(map(_has_content, row[len(columns) :])):
            cause = f"it has {len(row)} cells, and the header {len(columns)}; quote cells that hold the separator"
            yield f"{unit} {number}", QuotexError(cause)
        else:
            spare = [f"column {place + 1}" for place in range(len(columns), len(row))]
            cells = dict(zip([*columns, *spare], [*row, *[None] * len(columns)], strict=False))
            yield f"{unit} {number}", {c: v for c, v in cells.items() if c in names or _has_content(v)}


def _has_content(cell: Any) -> bool:
    return cell is not None and bool(str(cell).strip())


def distinct(names: Iterable[str], taken: Iterable[str] = (), prefix: str = "") -> list[str]:
    """Rename those that are taken already, so that no column overwrites another."""
    used, result = {name.lower() for name in taken}, []
    for name in names:
        renamed, number = name, 1
        while renamed.lower() in used:
            renamed = prefix + renamed if prefix else f"{name} {(number := number + 1)}"
        used.add(renamed.lower())
        result.append(renamed)
    return result
