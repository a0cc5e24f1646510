"""An XLSX workbook that is easy to check and to correct, within Excel's limits."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.dimensions import RowDimension

from quotex.formats.saved.columns import ARTICLE_TEXT, EDITABLE, RECORD, WRONG
from quotex.formats.write.citations import file_address, web_address
from quotex.support.errors import QuotexError

# Excel's limits. It calls a workbook that passes one damaged.
MOST_CHARACTERS = 32_767  # in a cell, counted in UTF-16
MOST_ROWS = 1_048_575  # in a sheet, below its header
MOST_COLUMNS = 16_384
MOST_LINKS = 65_530  # in a sheet
LONGEST_LINK = 2_079
_TALLEST_ROW = 409  # points
_LONGEST_NUMBER = 10**15  # beyond it, digits are rounded away

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read `_x0041_` as `A`

_WIDTHS = {
    "document": 18,
    "text": 55,
    "speaker": 24,
    "speaker_name": 24,
    "cue": 12,
    "sentence": 70,
    "title": 36,
    "url": 36,
    "name": 30,
    "also_written": 36,
    "merged": 36,
    "role": 24,
    "affiliation": 24,
    "speaker_role": 20,
    "speaker_affiliation": 24,
    "speaker_group": 24,
}
_WRAPPED = _WIDTHS.keys() - {"url"}
_NARROWEST = 12
_WIDEST = 40
_FILTER_BUTTON = 5  # the room that it takes in a header
_LINE_HEIGHT = 15  # points
_LINE_FILL = 0.9  # the share of a column's width that wrapped words fill
_HINTS = {
    "speaker_name": f"Type the right name, or clear a wrong one. To drop the whole row, put x in the column {WRONG}.",
    "speaker_group": "The name that this speaker is counted under, across all the articles.",
    WRONG: "Put x here if this row is wrong. It is then left out of counts and pages.",
}
_CHOICES = {WRONG: "x", "speaker_type": "person,organisation,other", "speaker_gender": "f,m"}

_HEADER_FILL = PatternFill("solid", fgColor="DDE3EA")
_EDITABLE_HEADER_FILL = PatternFill("solid", fgColor="FFD966")
_EDITABLE_FILL = PatternFill("solid", fgColor="FFF8DC")
_RULE = Side("thin", color="D9D9D9")
_LINK_FONT = Font(name="Calibri", size=11, color="0B57A4", underline="single")


def write(file: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[Any]], warn: Callable[[str], None]) -> None:
    """Write the rows, going on in a further sheet when one is full. `warn` is told of whatever Excel cannot hold."""
    if len(columns) > MOST_COLUMNS:
        raise QuotexError(f"A workbook can have {MOST_COLUMNS:,} columns, and not {len(columns):,}. Write CSV instead.")
    workbook = Workbook(write_only=True)
    sheets = [_Sheet(workbook, columns)]
    for row in rows:
        if sheets[-1].rows == MOST_ROWS:
            sheets.append(_Sheet(workbook, columns))
        sheets[-1].append(row)
    for sheet in sheets:
        sheet.finish(warn)
    workbook.save(file)


class _FittedRow(RowDimension):
    """A height to begin with, which a spreadsheet may fit anew. With none, LibreOffice can overprint wrapped rows."""

    customHeight = False


class _Sheet:
    def __init__(self, workbook: Workbook, columns: Sequence[str]) -> None:
        self.rows = 0
        self._columns = columns
        self._editable = EDITABLE if RECORD in columns else ()  # without the record, it cannot be given back
        self._links = 0
        self._cut: list[str] = []  # for each cell that was cut, the name of its row
        self._file_address = lru_cache(maxsize=1)(file_address)  # an article's rows follow one another
        self._sheet = workbook.create_sheet(f"quotex {len(workbook.worksheets) + 1}")
        self._lay_out()
        self._sheet.append([self._header(column) for column in columns])
        # Styling a cell is slow, and a row is written at once, so each column's cell is used again and again.
        self._cells = [self._styled(column) for column in columns]

    def append(self, row: Sequence[Any]) -> None:
        cells = []
        for column, cell, value in zip(self._columns, self._cells, row, strict=False):
            link = self._link(column, value)
            if link:
                cell = self._styled(column)
                cell.font = _LINK_FONT
                cell.hyperlink = link
            self._fill(cell, value, row[0])
            cells.append(cell)
        self.rows += 1
        number = self.rows + 1
        self._sheet.row_dimensions[number] = _FittedRow(self._sheet, number, ht=self._height(row))
        self._sheet.append(cells)
        del self._sheet.row_dimensions[number]  # it is written, and memory need not grow

    def finish(self, warn: Callable[[str], None]) -> None:
        last_row = self.rows + 1
        # Hidden columns lie inside the filter too, so that sorting moves them with their rows.
        self._sheet.auto_filter.ref = f"A1:{get_column_letter(len(self._columns) or 1)}{last_row}"
        for number, column in enumerate(self._columns, 1):
            if column in self._editable:
                letter = get_column_letter(number)
                self._sheet.data_validations.append(_hint(column, f"{letter}1:{letter}{last_row}"))
        if self._cut:
            others = f", and so were {len(self._cut) - 1:,} more" if len(self._cut) > 1 else ""
            cut = f"a cell was cut to Excel's {MOST_CHARACTERS:,} characters{others}"
            warn(f"{self._cut[0]}: {cut}; CSV and JSONL keep it whole")
        if self._links > MOST_LINKS:
            plain = self._links - MOST_LINKS
            warn(f"Excel allows {MOST_LINKS:,} links in a sheet, so the last {plain:,} are plain text")

    def _lay_out(self) -> None:
        self._sheet.freeze_panes = "A2"
        for number, column in enumerate(self._columns, 1):
            dimension = self._sheet.column_dimensions[get_column_letter(number)]
            fits_header = min(max(len(column) + _FILTER_BUTTON, _NARROWEST), _WIDEST)
            dimension.width = _WIDTHS.get(column, fits_header)
            dimension.hidden = column in (RECORD, ARTICLE_TEXT)

    def _height(self, row: Sequence[Any]) -> int:
        lines = 1
        for column, value in zip(self._columns, row, strict=False):
            if column in _WRAPPED and isinstance(value, str):
                lines = max(lines, math.ceil(len(value) / (_WIDTHS[column] * _LINE_FILL)))
        return min(lines * _LINE_HEIGHT, _TALLEST_ROW)

    def _header(self, column: str) -> Cell:
        cell = WriteOnlyCell(self._sheet)
        cell.font = Font(name="Calibri", size=11, bold=True)
        cell.fill = _EDITABLE_HEADER_FILL if column in self._editable else _HEADER_FILL
        self._fill(cell, column, "the header")
        return cell

    def _styled(self, column: str) -> Cell:
        cell = WriteOnlyCell(self._sheet)
        cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=column in _WRAPPED)
        if column in self._editable:
            cell.fill = _EDITABLE_FILL
            cell.border = Border(left=_RULE, right=_RULE, top=_RULE, bottom=_RULE)  # a fill hides the grid
            cell.number_format = "@"  # what is typed stays text
        return cell

    def _link(self, column: str, value: Any) -> str | None:
        if not isinstance(value, str) or column in self._editable:
            return None
        link = web_address(value)
        if link is None and column == "document":
            link = self._file_address(value)
        if link is None or len(link) > LONGEST_LINK:
            return None
        self._links += 1
        return link if self._links <= MOST_LINKS else None

    def _fill(self, cell: Cell, value: Any, row_name: Any) -> None:
        if value is None or _is_exact_number(value):
            cell.value = value
            return
        text = _storable(str(value))
        units = text.encode("utf-16-le")
        if len(units) > 2 * MOST_CHARACTERS:
            text = units[: 2 * MOST_CHARACTERS].decode("utf-16-le", errors="ignore")
            self._cut.append(str(row_name)[:100])
        cell.value = text
        cell.data_type = "s"  # never a formula, nor an error such as #N/A


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int) and abs(value) < _LONGEST_NUMBER


def _storable(text: str) -> str:
    text = _NOT_XML.sub(" ", text)
    text = _HALF_A_CHARACTER.sub("\ufffd", text)
    return _LIKE_AN_ESCAPE.sub("_x005F_", text)


def _hint(column: str, cells: str) -> DataValidation:
    """A note that shows while one of the cells is selected, with a list to pick from. It refuses nothing."""
    hint = DataValidation(sqref=cells, allow_blank=True, showInputMessage=True, promptTitle="Yours to correct")
    hint.prompt = _HINTS.get(column, "Correct the yellow columns, save the workbook, and give it back to quotex.")
    if column in _CHOICES:
        hint.type = "list"
        hint.formula1 = f'"{_CHOICES[column]}"'
    return hint
