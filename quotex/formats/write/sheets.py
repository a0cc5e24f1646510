"""Write rows as CSV or XLSX, so that a spreadsheet shows text as text."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, BinaryIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Rows = Iterable[Sequence[Any]]


def write_csv(file: BinaryIO, columns: Sequence[str], rows: Rows, separator: str = ",") -> None:
    """With a BOM, which Excel needs for UTF-8, and an apostrophe before what it would take for a formula."""

    def cell(value: Any) -> Any:
        if isinstance(value, float) and separator == ";":  # where Excel expects semicolons, decimals take a comma
            return str(value).replace(".", ",")
        value = flat(value)
        looks_like_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS)
        return f"'{value}" if looks_like_formula and not _is_negative_number(value) else value

    text = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="")
    text.write("\ufeff")
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(cell, columns))
    writer.writerows(map(cell, row) for row in rows)
    text.detach()


def write_xlsx(file: BinaryIO, columns: Sequence[str], rows: Rows, warn: Callable[[str], None]) -> None:
    """With a frozen header, filters and links. `warn` is told of whatever Excel cannot hold."""
    from quotex.formats.write import workbooks  # openpyxl is slow to import

    workbooks.write(file, columns, ([flat(value) for value in row] for row in rows), warn)


def flat(value: Any) -> Any:
    """A list or a dictionary as JSON, which fits in one cell; any other value as it is."""
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else value


def _is_negative_number(text: str) -> bool:
    return text[0] == "-" and text[1:].replace(".", "").replace(",", "").isdigit()
