"""Bytes into text."""

from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from quotex.support.errors import QuotexError

_SAMPLE = 1 << 24  # bytes: a larger file is judged by its beginning, so that it can be streamed


def open_text(path: Path) -> TextIO:
    """Line ends stay as they are, because offsets count them. A byte that does not fit is kept for `check` to find."""
    with path.open("rb") as file:
        sample = file.read(_SAMPLE)
    while len(sample) > _SAMPLE - 1000 and sample[-1] >= 0x80:  # do not end inside a character
        sample = sample[:-2]
    # Left open, the library takes short Portuguese for Windows-1250; and unusual text is still text.
    match = from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match)[:8000]:
        raise QuotexError("it is not text in UTF-8, UTF-16 or Windows-1252; if it is a document, save it as text")
    return path.open(encoding=match.encoding.replace("utf_8", "utf_8_sig"), errors="surrogateescape", newline="")


def check(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise QuotexError("its encoding differs from the rest of the file; save the file as UTF-8") from None
    return text
