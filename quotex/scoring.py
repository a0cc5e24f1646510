"""The one scorer: counts, and the scores derived from counts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from quotex.document import Document, Span
from quotex.errors import QuotexError

SIGNATURE = "quotex-scorer:1"


@dataclass(frozen=True)
class Counts:
    """True positives, false positives and false negatives. Scores are percentages, and 0 where undefined."""

    tp: int = 0
    fp: int = 0
    fn: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)

    def __str__(self) -> str:
        return f"{self.tp}/{self.fp}/{self.fn}"

    @property
    def precision(self) -> float:
        return percent(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return percent(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        return percent(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def total(counts: Iterable[Counts]) -> Counts:
    return sum(counts, Counts())


def count_sets(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Counts:
    expected, found = set(gold), set(predicted)
    return Counts(len(expected & found), len(found - expected), len(expected - found))


AuthorRule = Callable[[Span, Span], bool]


def same_span(gold: Span, predicted: Span) -> bool:
    return gold == predicted


def same_head(gold: Span, predicted: Span) -> bool:
    """The thesis judges an author by its first token."""
    return gold.start == predicted.start


def overlapping(gold: Span, predicted: Span) -> bool:
    """For corpora whose sources are long phrases."""
    return gold.overlaps(predicted)


def count_spans(gold: Document, predicted: Document, kind: str = "direct") -> Counts:
    """A piece of a quotation is right if both its ends are."""
    return count_sets((span for span, _ in gold.pieces(kind)), (span for span, _ in predicted.pieces(kind)))


def count_pairs(
    gold: Document, predicted: Document, kind: str = "direct", rule: AuthorRule = same_span, by_entity: bool = False
) -> Counts:
    """A pair is a right span with a right author, or with any mention of that entity if `by_entity`.

    A quotation without an author is no pair, so an author given to a gold quotation that has none is a false positive.
    """
    expected = {(span, quote.author) for span, quote in gold.pieces(kind) if quote.author}
    found = {(span, quote.author) for span, quote in predicted.pieces(kind) if quote.author}
    unmatched: dict[Span, list[Span]] = {}
    for span, author in sorted(found):
        unmatched.setdefault(span, []).append(author)
    right = 0
    for span, author in sorted(expected):
        accepted = coreferent(gold, author) if by_entity else (author,)
        hits = [guess for guess in unmatched.get(span, []) if any(rule(mention, guess) for mention in accepted)]
        if hits:
            unmatched[span].remove(hits[0])
            right += 1
    return Counts(right, len(found) - right, len(expected) - right)


def coreferent(document: Document, mention: Span) -> tuple[Span, ...]:
    """Every mention of the entity that `mention` belongs to."""
    return next((entity.mentions for entity in document.entities if mention in entity.mentions), (mention,))


def aligned(gold: Sequence[Document], predicted: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Pair documents by id. A document on one side only would bias a score, so it is an error."""
    by_id = {document.id: document for document in predicted}
    if len(by_id) != len(predicted):
        raise QuotexError("The predictions hold a document twice. Give each id one line.")
    if strays := sorted({document.id for document in gold} ^ by_id.keys()):
        raise QuotexError(
            f"{len(strays)} documents, such as {strays[0]!r}, are not in both the labels and the predictions. "
            "Score the same documents on both sides."
        )
    return [(document, by_id[document.id]) for document in gold]
