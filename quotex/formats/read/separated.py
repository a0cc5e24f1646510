"""CSV and TSV files: which separator they use, and whether their quotation marks are text."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, islice
from typing import TextIO

from quotex.formats.read import encoding, headers
from quotex.formats.read.sources import Source, Table
from quotex.support.errors import QuotexError

_NO_SEPARATOR = "\x1f"


class _Sign(Enum):
    """What one record of a tab-separated file shows about the program that wrote it."""

    QUOTED = auto()
    PLAIN = auto()
    LIKELY_QUOTED = auto()
    LIKELY_PLAIN = auto()
    BARE_MARK = auto()  # a spreadsheet would have quoted the cell, but a hand that edited its file might not


def read_csv(source: Source) -> Iterator[Table]:
    return _read(source, _NO_SEPARATOR)  # with a single column, commas are text


def read_tsv(source: Source) -> Iterator[Table]:
    return _read(source, "\t")


def _read(source: Source, single_column: str) -> Iterator[Table]:
    csv.field_size_limit(2**31 - 1)
    with encoding.open_source(source) as file:
        top = list(islice(file, 10 * headers.REACH))
        candidates = [single_column, *headers.SEPARATORS]
        separator = max(candidates, key=lambda candidate: _header_width(source, top, candidate))
        lines: Iterable[str] = chain(top, file)
        is_quoted = True
        if separator == "\t":
            _, width = _header_width(source, top, separator)
            is_quoted = _is_quoted(source, lines, width)
            lines = _again(file)
        yield headers.table(_parsed(lines, separator, is_quoted), source.find_header, "line")


def _again(file: TextIO) -> Iterator[str]:
    file.seek(0)
    return chain([file.readline().removeprefix("\ufeff")], file)


def _header_width(source: Source, top: Sequence[str], separator: str) -> tuple[bool, int]:
    """Whether a separator shows a header, and into how many cells it cuts it, or else the first row."""
    rows = list(csv.reader(top, delimiter=separator))
    index = source.find_header([[cell.strip() for cell in row] for row in rows])
    if index is None:
        return False, len(rows[0]) if rows else 0
    return True, len(rows[index])


def _parsed(lines: Iterable[str], separator: str, is_quoted: bool = True) -> Iterator[headers.Numbered]:
    reader = csv.reader(
        lines, delimiter=separator, quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE, strict=True
    )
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


def _is_quoted(source: Source, lines: Iterable[str], width: int) -> bool:
    """Spreadsheets put marks around a cell and double those inside it. In plain TSV, every mark is text."""
    signs: Counter[_Sign | None] = Counter()
    for number, (raw, cells) in enumerate(_with_raw_lines(lines)):
        sign = _sign(raw, cells, width)
        if sign is _Sign.LIKELY_PLAIN and cells and number < headers.REACH and source.find_header([cells]) == 0:
            sign = _Sign.QUOTED  # nobody quotes a column's name but a program that quotes all text
        signs[sign] += 1
    if signs[_Sign.QUOTED] and signs[_Sign.QUOTED] >= signs[_Sign.PLAIN]:
        return True
    if signs[_Sign.PLAIN] or signs[_Sign.BARE_MARK]:
        is_quoted = False
        is_sure = not signs[_Sign.QUOTED]
    else:
        is_quoted = not signs[_Sign.LIKELY_PLAIN]
        is_sure = is_quoted and not signs[_Sign.LIKELY_QUOTED]
    if not is_sure:
        taken = "a spreadsheet's quoting" if is_quoted else "text"
        source.warn(f"the quotation marks around cells were taken for {taken}; if that is wrong, save it as CSV")
    return is_quoted


def _with_raw_lines(lines: Iterable[str]) -> Iterator[tuple[list[str], list[str] | None]]:
    """Each record's lines, and its cells as a spreadsheet would read them, or None if it could not."""
    raw: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            raw.append(line.rstrip("\r\n"))
            yield line

    reader = csv.reader(remembered(), delimiter="\t", strict=True)
    while True:
        raw.clear()
        try:
            yield raw, next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield raw, None


def _sign(raw: Sequence[str], cells: list[str] | None, width: int) -> _Sign | None:
    if cells is None:
        return _Sign.PLAIN
    if not any('"' in line for line in raw):
        return None
    written = "\n".join(raw)
    plain = [line.split("\t") for line in raw]
    if plain == [cells]:
        return _Sign.BARE_MARK
    if '""' in written:
        return _Sign.QUOTED
    if len(raw) > 1 and width > 1:
        each_is_a_row = all(len(row) == width for row in plain if any(row))
        return _Sign.LIKELY_PLAIN if each_is_a_row else _Sign.QUOTED
    if len(raw) > 1:
        return _Sign.LIKELY_QUOTED
    if len(plain[0]) > max(width, len(cells)):  # a cell holds a tab
        return _Sign.QUOTED
    if len(plain[0]) != len(cells):  # a mark opens in one cell and closes in another
        return _Sign.PLAIN
    quoted = [cell for cell, as_written in zip(cells, plain[0], strict=True) if cell != as_written]
    needs_quoting = all(set(cell) & set(",;") for cell in quoted)  # Excel quotes these in TSV too
    return _Sign.LIKELY_QUOTED if needs_quoting else _Sign.LIKELY_PLAIN
