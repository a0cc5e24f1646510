"""Write rows as CSV or XLSX, so that a spreadsheet shows text as text."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, BinaryIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_CELL_LIMIT, _SHEET_LIMIT = 32_767, 1_048_575  # Excel's

Rows = Iterable[Sequence[Any]]


def write_csv(file: BinaryIO, columns: Sequence[str], rows: Rows, separator: str = ",") -> None:
    """With a BOM, which Excel needs for UTF-8, and an apostrophe before what it would take for a formula."""

    def cell(value: Any) -> Any:
        if isinstance(value, float) and separator == ";":  # where Excel expects semicolons, decimals take a comma
            return str(value).replace(".", ",")
        value = _flat(value)
        is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) and not _is_number(value)
        return f"'{value}" if is_formula else value

    text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
    text.write("\ufeff")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)
    text.detach()


def write_xlsx(file: BinaryIO, columns: Sequence[str], rows: Rows, warn: Callable[[str], None]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)

    def append(sheet: Any, row: Sequence[Any]) -> None:
        cells = []
        for value in map(_flat, row):
            if isinstance(value, int) and abs(value) >= 10**15:  # Excel would round a long id
                value = str(value)
            if isinstance(value, str):
                if len(value) > _CELL_LIMIT:
                    warn(f"{row[0]}: a cell was cut to Excel's {_CELL_LIMIT:,} characters; CSV and JSONL keep it whole")
                text = value.encode(errors="replace").decode()[:_CELL_LIMIT]
                value = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text))
                value.data_type = "s"
            cells.append(value)
        sheet.append(cells)

    def new_sheet() -> Any:
        sheet = workbook.create_sheet(f"quotex {len(workbook.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        for number, column in enumerate(columns, 1):
            sheet.column_dimensions[get_column_letter(number)].width = 70 if column in ("text", "sentence") else 20
        append(sheet, columns)
        return sheet

    sheet = new_sheet()
    for number, row in enumerate(rows):
        sheet = new_sheet() if number and number % _SHEET_LIMIT == 0 else sheet
        append(sheet, row)
    workbook.save(file)


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def _is_number(text: str) -> bool:
    return text[1:].replace(".", "").replace(",", "").isdigit() and text[0] == "-"
