"""textacy's rule-based direct quotations, as a system that our scorer can score."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec

from quotex.document import Document, Quote, Span
from quotex.support.errors import QuotexError

MODEL = "en_core_web_sm"


def textacy_predictor() -> Callable[[Document], Document]:
    """A function that gives an English document textacy's quotations in place of its labels."""
    if not (find_spec("textacy") and find_spec(MODEL)):
        raise QuotexError(
            f"This needs textacy and {MODEL}: run `make install EXTRAS=bench`, "
            f"then `.venv/bin/python -m spacy download {MODEL}`."
        )
    import spacy
    from textacy.extract.triples import direct_quotations

    nlp = spacy.load(MODEL)

    def predict(document: Document) -> Document:
        # textacy knows no '' for a double mark, which some PolNeAR texts use. The space keeps the offsets.
        text = re.sub(r"(?<!\S)''|(?<=[(\[])''", ' "', document.text or "").replace("''", '" ')
        quotes = []
        with suppress(ValueError):  # it refuses a document with an odd number of marks
            for speaker, cue, said in direct_quotations(nlp(text)):
                inside = [token for token in said[1:-1] if not token.is_space]
                if inside and speaker:
                    quotes.append(Quote("direct", (_span(inside),), _span(cue), _span(speaker)))
        return replace(document.unlabelled(), quotes=tuple(quotes))

    return predict


def _span(tokens: list) -> Span:
    return Span(min(token.idx for token in tokens), max(token.idx + len(token) for token in tokens))
