"""Parquet files, a few rows at a time."""

import math
from collections.abc import Iterator
from typing import Any

from quotex.formats.read.sources import Row, Source, Table, reading_as
from quotex.support.errors import QuotexError

_BATCH_SIZE = 256


def read(source: Source) -> Iterator[Table]:
    yield Table(_rows(source))


def _rows(source: Source) -> Iterator[Row]:
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise QuotexError(f'Parquet needs an extra ({error}); run pip install "quotex[parquet]"') from None

    with source.path.open("rb") as file, reading_as("Parquet file"):
        batches = pyarrow.parquet.ParquetFile(file).iter_batches(_BATCH_SIZE, use_threads=False)
        records = (record for batch in batches for record in batch.to_pylist())
        for number, record in enumerate(records, 1):
            yield f"row {number}", _plain(record)


def _plain(value: Any) -> Any:
    """The same value in the types that JSON has."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, bytes):  # Impala and older Spark store text so
        return value.decode(errors="backslashreplace")
    if value is None or isinstance(value, str | int):
        return value
    return str(value).removesuffix(" 00:00:00")
