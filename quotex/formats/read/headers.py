"""Lists of cells into rows by column name, as people lay tables out: a title above the header, and empty rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from quotex.formats.read.sources import FindHeader, Row, Table
from quotex.support.errors import QuotexError

REACH = 30  # filled rows in which the header must stand
SEPARATORS = ",;\t|"

Cells = list[Any]
Numbered = tuple[int, Cells | QuotexError]
IsHeader = Callable[[Sequence[str]], bool]


class NoHeaderError(QuotexError):
    def __init__(self, seen: Sequence[Any]) -> None:
        super().__init__(", ".join(str(cell)[:30] for cell in seen[:12] if cell not in (None, "")))


def first_row(rows: Sequence[Sequence[str]], is_header: IsHeader) -> int | None:
    return next((index for index, names in enumerate(rows) if is_header(names)), None)


def table(numbered: Iterable[Numbered], find_header: FindHeader, unit: str, sheet: str | None = None) -> Table:
    """The rows below the header. `unit` is "line" where a separator can split a cell in two, and otherwise "row"."""
    rest = iter(numbered)
    top = _top(rest)
    names = [[] if isinstance(row, QuotexError) else _names(row) for _, row in top]
    place = f"{sheet}, {unit}" if sheet else unit
    filled = [row for row in names if any(row)]
    if not filled:
        errors = [(f"{place} {number}", row) for number, row in top if isinstance(row, QuotexError)]
        return Table(iter(errors), sheet=sheet)
    index = find_header(names)
    if index is None:
        raise NoHeaderError(max(filled[:3], key=len))
    above = [(number, row) for number, row in top[:index] if isinstance(row, QuotexError)]
    below = chain(above, top[index + 1 :], rest)
    return Table(_by_column(below, names[index], place, is_separated=unit == "line"), names[index], sheet)


def _top(numbered: Iterator[Numbered]) -> list[Numbered]:
    top = []
    filled = 0
    for number, row in numbered:
        top.append((number, row))
        if isinstance(row, QuotexError) or any(map(has_content, row)):
            filled += 1
        if filled == REACH:
            break
    return top


def _by_column(numbered: Iterable[Numbered], names: list[str], place: str, is_separated: bool) -> Iterator[Row]:
    columns = distinct([name or f"column {number}" for number, name in enumerate(names, 1)])
    for number, row in numbered:
        where = f"{place} {number}"
        if isinstance(row, QuotexError):
            yield where, row
        elif not any(map(has_content, row)) or _names(row) == names:  # files joined end to end repeat the header
            continue
        elif is_separated and any(map(has_content, row[len(columns) :])):
            cause = f"it has {len(row)} cells, and the header {len(columns)}; quote cells that hold the separator"
            yield where, QuotexError(cause)
        else:
            spare = [f"column {index + 1}" for index in range(len(columns), len(row))]
            padded = [*row, *[None] * len(columns)]
            cells = zip([*columns, *spare], padded, strict=False)
            yield where, {column: cell for column, cell in cells if column in names or has_content(cell)}


def _names(row: Cells) -> list[str]:
    return ["" if cell is None else str(cell).removeprefix("\ufeff").strip() for cell in row]


def has_content(cell: Any) -> bool:
    return cell is not None and bool(str(cell).strip())


def distinct(names: Iterable[str], taken: Iterable[str] = (), prefix: str = "") -> list[str]:
    """Rename those that are taken already, so that no column overwrites another."""
    used = {name.lower() for name in taken}
    result = []
    for name in names:
        renamed = name
        number = 1
        while renamed.lower() in used:
            number += 1
            renamed = prefix + renamed if prefix else f"{name} {number}"
        used.add(renamed.lower())
        result.append(renamed)
    return result
