"""Hold what the GloboQuotes reader found against figures that are published, and that the reader did not use."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from quotex.document import Document
from quotex.scoring import percent
from quotex.support.errors import QuotexError
from quotex.text import candidates

PUBLISHED = {  # in the README of the corpus's repository
    "train": {"documents": 552, "sentences": 7963, "tokens": 174_415, "quotations": 802},
    "test": {"documents": 133, "sentences": 1834, "tokens": 41_613, "quotations": 205},
}
# The thesis gives the rest, for the training set.
MENTIONS = 3509  # §3.5
MENTION_SHARES = {"named": 72.95, "nominal": 20.91, "pronominal": 6.14}
DISTINCT_AUTHORS = 700  # §3.4
CANDIDATE_RECALL = 99.8  # §4.5.1
# The reader finds authors by their distances, so counting those again would check nothing.
PUBLISHED_SHARES = {-3: 3.64, -2: 13.49, -1: 35.05, 1: 46.06}

MATCHES = "matches"
SMALL = "small mismatch"
LARGE = "large mismatch"
_SMALL_FRACTION = 0.1  # of a count: the thesis itself counted 764 of the 802 quotations
_SMALL_POINTS = 5  # of a share
_ASSUMPTIONS = {
    "documents": "a line #N opens a title if N is even, and that title's body if N is odd",
    "sentences": "a blank line or a line #N ends a sentence",
    "tokens": "every line with all its columns is a token, the first after a body's marker too",
    "quotations": "a quotation is a run of q in gquote, and S in gquotestart begins a new one",
}
_ESSENTIAL = ("documents", "tokens", "quotations")  # if one of these is far off, no score would mean anything


class Check(NamedTuple):
    quantity: str
    published: float
    found: float
    outcome: str  # MATCHES, SMALL or LARGE
    assumption: str  # what the reader has wrong, if the figures differ
    essential: bool = False


def check(parts: Mapping[str, Sequence[Document]]) -> list[Check]:
    """Every check of the `train` and `test` documents. Only a large mismatch in an essential size is an error."""
    checks = [*_sizes(parts), *_annotations(parts["train"])]
    for made in checks:
        if made.essential and made.outcome == LARGE:
            raise misread(f"the reader found {made.found:,} {made.quantity}, not {made.published:,}", made.assumption)
    return checks


def misread(finding: str, assumption: str) -> QuotexError:
    """The error for files that the reader cannot have understood."""
    return QuotexError(f"GloboQuotes: {finding}. It assumes that {assumption}. Please report this message as a bug.")


def _sizes(parts: Mapping[str, Sequence[Document]]) -> Iterator[Check]:
    for split, documents in parts.items():
        found = {
            "documents": len(documents),
            "sentences": sum(len(document.sentence_starts) for document in documents),
            "tokens": sum(len(document.words) for document in documents),
            "quotations": sum(len(document.quotes) for document in documents),
        }
        for what, published in PUBLISHED[split].items():
            made = _count(f"{split} {what}", published, found[what], _ASSUMPTIONS[what])
            yield made._replace(essential=what in _ESSENTIAL)


def _annotations(training: Sequence[Document]) -> Iterator[Check]:
    types: Counter[str] = Counter()
    authors = 0
    quotations = 0
    proposed = 0
    for document in training:
        quotes = candidates.gold_quotes(document)
        types.update(candidates.mention_type(document, head) for head in candidates.gold_heads(document))
        authors += len(set(quotes.values()) - {None})
        quotations += len(quotes)
        proposed += len(quotes.keys() & candidates.quote_candidates(document))
    yield _count("mention heads", MENTIONS, types.total(), "a mention is a run of one tag in coref")
    yield _count("mentions that are authors", DISTINCT_AUTHORS, authors, "gpq counts the mentions outside quotations")
    for kind, share in MENTION_SHARES.items():
        assumption = "a mention's type shows in the ne and pos of its first token"
        yield _share(f"{kind} mentions, %", share, percent(types[kind], types.total()), assumption)
    assumption = "a quotation lies between its marks, and the marks are tokens"
    yield _share("quotations among the candidates, %", CANDIDATE_RECALL, percent(proposed, quotations), assumption)


def _count(quantity: str, published: int, found: int, assumption: str) -> Check:
    outcome = _outcome(abs(found - published), 0, _SMALL_FRACTION * published)
    return Check(quantity, published, found, outcome, assumption)


def _share(quantity: str, published: float, found: float, assumption: str) -> Check:
    outcome = _outcome(abs(found - published), 0.1, _SMALL_POINTS)  # a printed share is rounded
    return Check(quantity, published, round(found, 2), outcome, assumption)


def _outcome(difference: float, matching: float, small: float) -> str:
    if difference <= matching:
        return MATCHES
    return SMALL if difference <= small else LARGE
