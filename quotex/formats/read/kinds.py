"""The table of input formats. A new format is one module with a reading function, and one row here."""

from dataclasses import dataclass
from pathlib import PurePath


@dataclass(frozen=True)
class Format:
    reader: str  # "module:function" in this package; it takes a `Source` and yields `Part`s
    suffixes: tuple[str, ...]
    signature: bytes | None = None  # how every such file begins
    is_archive: bool = False


_ZIP = b"PK\x03\x04"
FORMATS = {
    "txt": Format("plain:read", (".txt", ".text", ".md")),
    "jsonl": Format("json_records:read", (".jsonl", ".ndjson", ".json")),
    "csv": Format("separated:read_csv", (".csv",)),
    "tsv": Format("separated:read_tsv", (".tsv",)),
    "xlsx": Format("workbooks:read", (".xlsx",), _ZIP),
    "html": Format("saved_pages:read", (".html", ".htm")),
    "docx": Format("word:read", (".docx",), _ZIP),
    "rtf": Format("rtf:read", (".rtf",), b"{\\rtf"),
    "pdf": Format("pdf:read", (".pdf",), b"%PDF-"),
    "parquet": Format("parquet:read", (".parquet",), b"PAR1\x15"),
    "gz": Format("archives:read_gzip", (".gz", ".tgz"), b"\x1f\x8b", is_archive=True),
    "tar": Format("archives:read_tar", (".tar",), is_archive=True),
    "zip": Format("archives:read_zip", (".zip",), _ZIP, is_archive=True),
}
NAMES = tuple(FORMATS)
SUFFIXES = {suffix: name for name, row in FORMATS.items() for suffix in row.suffixes}


def is_known(file_name: str) -> bool:
    """Whether the suffix names a format. For `notes.xml.gz`, the suffix inside decides."""
    path = PurePath(file_name.lower())
    suffix = path.suffix
    if suffix == ".gz":
        suffix = PurePath(path.stem).suffix or suffix
    return suffix in SUFFIXES


def choose(start: bytes, suffix: str, asked: str | None) -> str | None:
    """The format of a file that begins with `start`, or None if nothing tells.

    An archive is always unpacked, so the format that the user `asked` for is that of the files inside it.
    """
    by_suffix = SUFFIXES.get(suffix)
    by_start = [name for name, row in FORMATS.items() if row.signature and start.startswith(row.signature)]
    found = by_suffix if by_suffix in by_start or not by_start else by_start[-1]
    if found and FORMATS[found].is_archive:
        return found
    if found and asked and FORMATS[asked].is_archive:
        return found
    return asked or found
