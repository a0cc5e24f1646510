"""Text files."""

from collections.abc import Iterator

from quotex.extraction.articles import Article
from quotex.extraction.interface import LONGEST, check_length
from quotex.formats.read import encoding, nexis
from quotex.formats.read.sources import Source
from quotex.support.errors import QuotexError

_LONGEST_EXPORT = 20 * LONGEST


def read(source: Source) -> Iterator[Article]:
    text = encoding.read_whole(source, _LONGEST_EXPORT + 1)
    if not nexis.is_export(text):
        check_length(len(text))
        yield Article(source.name, text)
    elif len(text) > _LONGEST_EXPORT:
        raise QuotexError(f"the export is longer than the limit of {_LONGEST_EXPORT:,} characters; split it")
    else:
        yield from nexis.articles(source, text)
