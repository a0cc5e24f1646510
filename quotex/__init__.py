"""Who said what in news text.

>>> import quotex
>>> [(q.text, q.speaker.name) for q in quotex.extract('"Não há atraso", disse Rui Lemos.')]
[('Não há atraso', 'Rui Lemos')]
"""

from quotex import aliases

aliases.install()

# ruff: noqa: E402
from quotex.archive.collection import Archive
from quotex.archive.interface import extract_archive, read_articles
from quotex.extraction.articles import Article
from quotex.extraction.interface import extract, extract_many
from quotex.extraction.quotations import Excerpt, Quotation, Speaker
from quotex.support.errors import QuotexError, QuotexWarning

__all__ = [
    "Archive",
    "Article",
    "Excerpt",
    "Quotation",
    "QuotexError",
    "QuotexWarning",
    "Speaker",
    "extract",
    "extract_archive",
    "extract_many",
    "read_articles",
]
__version__ = "0.3.0"
