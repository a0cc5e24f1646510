"""The one scorer: counts, and the scores derived from counts."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from quotex.document import Document, Span, clean
from quotex.support.errors import QuotexError
from quotex.text.lang import RELEASED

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


def same_author(gold: Span | None, predicted: Span | None, rule: AuthorRule) -> bool:
    return rule(gold, predicted) if gold and predicted else gold == predicted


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


def count_names(gold: Document, predicted: Document, names: Mapping[Span, str] | None = None) -> Counts:
    """On right spans whose speaker has a name: right, wrong, and unnamed. `names` are the predicted authors'."""
    names = predicted.names_by_mention() if names is None else names
    right = wrong = missing = 0
    for kind in ("direct", "indirect"):
        guesses = {span: quote.author for span, quote in predicted.pieces(kind)}
        for span, quote in gold.pieces(kind):
            if span in guesses and quote.author and (expected := longest_name(gold, quote.author)):
                given = names.get(author) if (author := guesses[span]) else None
                right, wrong, missing = (
                    right + (given == expected),
                    wrong + (given not in (expected, None)),
                    missing + (given is None),
                )
    return Counts(right, wrong, missing)


def share_right(counts: Counts) -> float:
    """For `count_names`."""
    return percent(counts.tp, counts.tp + counts.fp + counts.fn)


def longest_name(document: Document, mention: Span) -> str | None:
    """Among an entity's mentions whose first and last words are capitalised, pronouns aside."""
    spelled = (clean(document.written(other)) for other in coreferent(document, mention))
    named = (name for name in spelled if name[:1].isupper() and name.split()[-1][0].isupper())
    return max((name for name in named if name.lower() not in RELEASED.pronouns), key=len, default=None)


def count_all(
    gold: Document, predicted: Document, rule: AuthorRule = same_span, names: Mapping[Span, str] | None = None
) -> dict[str, Counts]:
    counts = {}
    for kind in ("direct", "indirect"):
        counts[f"{kind} spans"] = count_spans(gold, predicted, kind)
        counts[f"{kind} pairs"] = count_pairs(gold, predicted, kind, rule)
        counts[f"{kind} pairs by entity"] = count_pairs(gold, predicted, kind, rule, by_entity=True)
    return counts | {"names": count_names(gold, predicted, names)}


def pair_scores(documents: Sequence[tuple[Document, Document]], rule: AuthorRule) -> dict[str, float]:
    """Pair F1 over (gold, predicted) documents, for each kind that the gold has."""
    counts = {kind: total(count_pairs(*pair, kind, rule) for pair in documents) for kind in ("direct", "indirect")}
    return {kind: found.f1 for kind, found in counts.items() if found.tp + found.fn}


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
