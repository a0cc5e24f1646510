"""Rows of CSV, TSV and XLSX files, for callers that want cells and not articles."""

from collections.abc import Iterator
from pathlib import Path

from quotex.formats.read import separated, workbooks
from quotex.formats.read.headers import Cells, IsHeader, NoHeaderError, distinct, first_row
from quotex.formats.read.sources import Row, Source

__all__ = ["Cells", "IsHeader", "NoHeaderError", "Row", "distinct", "rows", "source_rows"]


def rows(path: Path, kind: str, is_header: IsHeader) -> Iterator[Row]:
    """The rows below the first one that `is_header` accepts, from every sheet that has such a row."""
    return source_rows(Source(path, str(path), find_header=lambda top: first_row(top, is_header)), kind)


def source_rows(source: Source, kind: str) -> Iterator[Row]:
    read = {"xlsx": workbooks.read, "tsv": separated.read_tsv}.get(kind, separated.read_csv)
    for table in read(source):
        yield from table.rows
