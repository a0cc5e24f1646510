"""XLSX workbooks: a table from every sheet."""

import datetime
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import Any

from quotex.formats.read import archives, headers
from quotex.formats.read.sources import Source, Table, reading_as

_WHAT = "XLSX workbook"
_CELL_LIMIT = 32_767  # Excel's


def read(source: Source) -> Iterator[Table]:
    with ExitStack() as stack:
        sheets = _sheets(source, stack, with_results=False)
        # A cell holds either its formula or its result, so a workbook with formulas is opened a second time.
        computed = cache(lambda: _sheets(source, stack, with_results=True))
        headless = {}
        found = 0
        for index, sheet in enumerate(sheets):
            title = sheet.title if len(sheets) > 1 else None
            rows = _rows(source, sheet, lambda index=index: computed()[index])  # type: ignore[misc]
            try:
                table = headers.table(rows, source.find_header, "row", title)
            except headers.NoHeaderError as error:
                headless[sheet.title] = error
                continue
            if table.header:
                found += 1
                yield table
    if headless and not found:
        raise next(iter(headless.values()))
    for name, seen in headless.items():
        source.notices.pass_over(f"{source.name}, sheet {name!r}", f"it has no text column among: {seen}")
    if not headless and not found:
        source.notices.pass_over(source.name, "it has no rows")


def _sheets(source: Source, stack: ExitStack, with_results: bool) -> list[Any]:
    import openpyxl

    file = stack.enter_context(source.path.open("rb"))  # given a path, the library would insist on the suffix
    with reading_as(_WHAT), warnings.catch_warnings(action="ignore"):
        archives.check_size(source)
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=with_results).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs write wrong ones
    return sheets


def _rows(source: Source, sheet: Any, computed_sheet: Callable[[], Any]) -> Iterator[headers.Numbered]:
    computed_rows = cache(lambda: enumerate(_cells(computed_sheet()), 1))
    uncomputed = []
    for number, cells in enumerate(_cells(sheet), 1):
        results = cells
        if any(cell.data_type == "f" for cell in cells):
            results = next(row for at, row in computed_rows() if at == number)
        values = []
        for cell, result in zip(cells, results, strict=True):
            value = result.value
            if cell.data_type == "f" and value is None and result.data_type == "n":
                uncomputed.append(cell.coordinate)
                value = getattr(cell.value, "text", cell.value)  # a formula over a range is an object
            if isinstance(value, str) and len(value) == _CELL_LIMIT:
                source.warn(f"{sheet.title}!{cell.coordinate} is as long as a cell can be, so its text may be cut")
            values.append(_plain(value))
        yield number, values
    if uncomputed:
        first = f"{sheet.title}!{uncomputed[0]}"
        source.warn(f"formulas with no saved result were read as text ({len(uncomputed)}, the first in {first})")


def _cells(sheet: Any) -> Iterator[tuple[Any, ...]]:
    rows = sheet.iter_rows()
    while True:
        with reading_as(_WHAT), warnings.catch_warnings(action="ignore"):
            row = next(rows, None)
        if row is None:
            return
        yield row


def _plain(value: Any) -> Any:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")
    return unescape(value) if isinstance(value, str) else value
