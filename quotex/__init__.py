"""Who said what in news text.

>>> import quotex
>>> [(q.text, q.speaker.name) for q in quotex.extract('"Não há atraso", disse Rui Lemos.')]
[('Não há atraso', 'Rui Lemos')]
"""

from quotex.errors import QuotexError
from quotex.extraction import extract, extract_many
from quotex.quotations import Excerpt, Quotation, Speaker

__all__ = ["Excerpt", "Quotation", "QuotexError", "Speaker", "extract", "extract_many"]
__version__ = "0.2.0"
