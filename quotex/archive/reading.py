"""Users' files as articles, or as results where quotex wrote them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from quotex.document import folded
from quotex.extraction.results import Result
from quotex.formats.read import inputs
from quotex.formats.saved import edits, records
from quotex.support.errors import QuotexError

Tell = Callable[[str], None]
Rows = Iterable[tuple[str, Mapping[str, Any]]]


def saved_output(warn: Tell, as_rows: bool = False) -> inputs.Saved:
    """What lets a reader give `Result`s for quotex's own output. With `as_rows`, a sheet gives its `SheetRow`s."""
    return inputs.Saved(_is_saved, partial(_load, warn, as_rows))


def sheet_rows(paths: Sequence[Path], warn: Tell, encoding: str | None = None) -> list[edits.SheetRow]:
    """The rows of corrected sheets. A correction must not be lost, so a row that cannot be read is an error."""
    rows = []
    failures: list[str] = []
    for path in paths:
        reader = inputs.Reader(failures.append, warn, encoding=encoding, saved=saved_output(warn, as_rows=True))
        for row in reader.read([str(path)]):
            if not isinstance(row, edits.SheetRow):
                raise QuotexError(f"{path} is not a sheet from `quotex extract`, or has lost its last column, quotex.")
            rows.append(row)
    if failures:
        raise QuotexError(f"The corrections cannot be used: {failures[0]}.")
    return rows


def has_corrections(path: Path) -> bool:
    """Whether a file is a sheet of quotations that a user has changed."""
    reader = inputs.Reader(_ignore, _ignore, saved=saved_output(_ignore, as_rows=True))
    for row in reader.read([str(path)]):
        if not isinstance(row, edits.SheetRow):
            return False
        if row.is_wrong or row.is_edited:
            return True
    return False


def read_aliases(paths: Sequence[Path], warn: Tell, encoding: str | None = None) -> dict[str, str]:
    """Several alias tables as one. They must not disagree."""
    found: dict[str, str] = {}
    for path in paths:
        for alias, name in inputs.aliases(path, encoding, warn).items():
            if folded(found.setdefault(alias, name)) != folded(name):
                raise QuotexError(f"{path}: {alias!r} stands for {found[alias]!r} in an earlier table. Keep one.")
    return found


def _is_saved(first: Mapping[str, Any]) -> bool:
    return records.is_record(first) or edits.is_sheet(first)


def _load(warn: Tell, as_rows: bool, name: str, rows: Rows) -> Iterator[Result | edits.SheetRow | QuotexError]:
    sheet = []
    is_sheet = None
    for where, cells in rows:
        if is_sheet is None:
            is_sheet = not records.is_record(cells)
        try:
            if is_sheet:
                sheet.append(edits.read_row(f"{name}, {where}", cells, warn))
            else:
                yield records.from_record(cells)
        except QuotexError as error:
            yield QuotexError(f"{where}: {error}")
    yield from sheet if as_rows else edits.results_of(sheet)


def _ignore(message: str) -> None:
    pass
