"""PDF files with a text layer."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

from quotex.extraction.articles import Article
from quotex.formats.read import nexis, pdf_layout, typography, wrapping
from quotex.formats.read.pdf_layout import Line
from quotex.formats.read.sources import Source, reading_as
from quotex.support.errors import QuotexError

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]")  # what comes of a font that names no characters

# The library logs each small repair that it makes. Text that is lost is reported below.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read(source: Source) -> Iterator[Article]:
    pages = _pages(source)
    blank = [str(number) for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        raise QuotexError("it has no text layer; if it is a scan, run it through OCR first")
    if blank:
        source.warn(f"these pages have no text, and may be scans that need OCR: {', '.join(blank)}")
    lines = pdf_layout.running_text(pages)
    texts = [line.text for line in lines]
    hyphens = wrapping.Hyphens.of(texts)
    text = wrapping.join(texts, pdf_layout.gaps(lines), hyphens)
    if len(_UNMAPPED.findall(text)) > len(text) / 10:
        raise QuotexError("its fonts do not say which characters they show; run it through OCR first")
    if hyphens.guessed:
        examples = ", ".join(hyphens.guessed[:3])
        source.warn(f"words broken at a line's end were joined by guess ({len(hyphens.guessed)}, such as {examples})")
    yield from nexis.documents(source, typography.joined(text.split("\n\n")))


def _pages(source: Source) -> list[list[Line]]:
    import pypdf

    with source.path.open("rb") as file, reading_as("PDF"):
        try:
            return [_lines(page, number) for number, page in enumerate(pypdf.PdfReader(file).pages)]
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
            raise QuotexError("it is encrypted; save a copy with no password") from None


def _lines(page: Any, number: int) -> list[Line]:
    """The page's lines in the order in which they are drawn, which is the reading order of most programs."""
    from pypdf import mult

    box = page.mediabox
    lines: list[Line] = []
    is_open = False

    def visit(text: str, outer: Sequence[float], inner: Sequence[float], font: Any, font_size: float) -> None:
        nonlocal is_open
        _, _, slant, height, left, baseline = mult(list(inner), list(outer))
        size = abs(font_size) * hypot(slant, height) or 1.0
        top = float(box.top) - baseline
        for index, piece in enumerate(text.split("\n")):
            is_open = is_open and index == 0
            # The library may cut a line at a raised figure, and may run two lines together.
            is_beside = bool(lines) and abs(top - lines[-1].top) < 0.6 * max(size, lines[-1].size)
            if lines and is_open and (is_beside or not piece.strip()):
                is_raised = size < 0.9 * lines[-1].size and top < lines[-1].top - 0.2 * size
                lines[-1] = replace(lines[-1], text=lines[-1].text + (typography.raised(piece) if is_raised else piece))
            elif piece.strip():
                lines.append(Line(piece, number, left, top + index * 1.2 * size, size, float(box.height)))
                is_open = True

    page.extract_text(visitor_text=visit)
    return [replace(line, text=_plain(line.text)) for line in lines]


def _plain(text: str) -> str:
    """Ligatures as their letters, accents on their letters, and no spaces that only justify the line."""
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return " ".join(unicodedata.normalize("NFC", text).replace("\u2010", "-").split())
