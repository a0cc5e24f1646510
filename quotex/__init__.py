"""Who said what in news text.

>>> import quotex
>>> [(q.text, q.speaker.name) for q in quotex.extract('"Não há atraso", disse Rui Lemos.')]
[('Não há atraso', 'Rui Lemos')]
"""

from quotex import aliases

aliases.install()

# ruff: noqa: E402
from quotex.extraction.interface import extract, extract_many
from quotex.extraction.quotations import Excerpt, Quotation, Speaker
from quotex.support.errors import QuotexError

__all__ = ["Excerpt", "Quotation", "QuotexError", "Speaker", "extract", "extract_many"]
__version__ = "0.3.0"
