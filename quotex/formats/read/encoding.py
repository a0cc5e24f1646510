"""Bytes into text."""

import re
from pathlib import Path
from typing import TextIO

from quotex.formats.read.sources import Source
from quotex.support.errors import QuotexError

_SAMPLE = 1 << 24  # bytes: a larger file is judged by its beginning, so that it can be streamed
_CANDIDATES = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252"]
_BAD_BYTE = re.compile("[\udc80-\udcff]")  # as "surrogateescape" keeps it


def check_name(name: str) -> None:
    try:
        "".encode(name)
    except LookupError:
        raise QuotexError(f"There is no encoding {name!r}. Try utf-8, utf-16, cp1252 or mac-roman.") from None


def choose(source: Source, sample: bytes) -> str:
    """The encoding that the user gave, or else the one that chardet finds in a sample of the file."""
    if source.encoding:
        return source.encoding
    import chardet

    guess = chardet.detect(
        sample, max_bytes=_SAMPLE, include_encodings=_CANDIDATES, no_match_encoding="utf-8", compat_names=False
    )
    if guess["encoding"] == "cp1252":
        source.warn("it is not valid UTF-8, and was read as Windows-1252; if accents look wrong, give --encoding")
    # ASCII is UTF-8 that has had no accent yet. The library gives it no name if it holds control characters.
    return "utf-8" if guess["encoding"] in ("ascii", None) else str(guess["encoding"])


def open_source(source: Source) -> TextIO:
    """Line ends stay as they are, because offsets count them. A byte that does not fit is kept for `check` to find."""
    with source.path.open("rb") as file:
        name = choose(source, file.read(_SAMPLE + 1))
    with source.path.open(encoding=name, errors="replace") as text:
        start = text.read(8000)
    if "\0" in start:
        raise QuotexError("it is not text, for it holds a NUL byte; save it as text, or name its --encoding")
    opened = source.path.open(encoding=name, errors="surrogateescape", newline="")
    if start.startswith("\ufeff"):
        opened.read(1)
    return opened


def open_text(path: Path) -> TextIO:
    return open_source(Source(path, str(path)))


def read_whole(source: Source, limit: int) -> str:
    """The file's text, up to `limit` characters."""
    with open_source(source) as file:
        text = file.read(limit)
    bad = _BAD_BYTE.search(text)
    if bad:
        line = text.count("\n", 0, bad.start()) + 1
        raise QuotexError(f"in line {line}, {_misfit(bad[0])}")
    return text


def check(text: str) -> str:
    """The same text, if every byte of it fitted the file's encoding."""
    bad = _BAD_BYTE.search(text)
    if bad:
        raise QuotexError(_misfit(bad[0]))
    return text


def _misfit(kept: str) -> str:
    byte = kept.encode(errors="surrogateescape").hex().upper()
    return f"the byte 0x{byte} does not fit the file's encoding; mend it, or name the right one with --encoding"
