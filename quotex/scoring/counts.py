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
        """The share of the predictions that are right."""
        return percent(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """The share of the gold items that were found."""
        return percent(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return percent(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def percent(part: float, whole: float) -> float:
    """`part` as a percentage of `whole`, or 0 if that is 0."""
    return 100 * part / whole if whole else 0.0


def total(counts: Iterable[Counts]) -> Counts:
    """The sum of some counts."""
    return sum(counts, Counts())


def count_sets(gold: Iterable[Hashable], predicted: Iterable[Hashable]) -> Counts:
    """The counts of two sets, in which an item is right only if it is in both."""
    expected = set(gold)
    found = set(predicted)
    return Counts(len(expected & found), len(found - expected), len(expected - found))


AuthorRule = Callable[[Span, Span], bool]


def same_span(gold: Span, predicted: Span) -> bool:
    """Whether the author has both ends right."""
    return gold == predicted


def same_head(gold: Span, predicted: Span) -> bool:
    """Whether the author has its first token right, which is how the thesis judges."""
    return gold.start == predicted.start


def overlapping(gold: Span, predicted: Span) -> bool:
    """Whether the author overlaps the right one, for corpora whose sources are long phrases."""
    return gold.overlaps(predicted)


def same_author(gold: Span | None, predicted: Span | None, rule: AuthorRule) -> bool:
    """Whether two authors match by the rule, or are both missing."""
    return rule(gold, predicted) if gold and predicted else gold == predicted


def count_spans(gold: Document, predicted: Document, kind: str = "direct") -> Counts:
    """The counts of the pieces of one kind. A piece is right if both its ends are."""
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
    if names is None:
        names = predicted.names_by_mention()
    counts = Counts()
    for kind in ("direct", "indirect"):
        guesses = {span: quote.author for span, quote in predicted.pieces(kind)}
        for span, quote in gold.pieces(kind):
            if span not in guesses or not quote.author:
                continue
            expected = longest_name(gold, quote.author)
            if not expected:
                continue
            author = guesses[span]
            given = names.get(author) if author else None
            if given is None:
                counts += Counts(fn=1)
            elif given == expected:
                counts += Counts(tp=1)
            else:
                counts += Counts(fp=1)
    return counts


def share_right(counts: Counts) -> float:
    """The percentage of right names, from the counts of `count_names`."""
    return percent(counts.tp, counts.tp + counts.fp + counts.fn)


def longest_name(document: Document, mention: Span) -> str | None:
    """The longest mention of the entity whose first and last words are capitalised, pronouns aside."""
    spelled = (clean(document.written(other)) for other in coreferent(document, mention))
    named = (name for name in spelled if name[:1].isupper() and name.split()[-1][0].isupper())
    return max((name for name in named if name.lower() not in RELEASED.pronouns), key=len, default=None)


def count_all(
    gold: Document, predicted: Document, rule: AuthorRule = same_span, names: Mapping[Span, str] | None = None
) -> dict[str, Counts]:
    """One document's counts of spans, pairs and names, by the titles that run records give them."""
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
    """Each gold document with its prediction. One on a single side would bias a score, so it is an error."""
    by_id = {document.id: document for document in predicted}
    if len(by_id) != len(predicted):
        raise QuotexError("The predictions hold a document twice. Give each id one line.")
    strays = sorted({document.id for document in gold} ^ by_id.keys())
    if strays:
        raise QuotexError(
            f"{len(strays)} documents, such as {strays[0]!r}, are not in both the labels and the predictions. "
            "Score the same documents on both sides."
        )
    return [(document, by_id[document.id]) for document in gold]
