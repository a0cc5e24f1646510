"""SP-WIS: a structured perceptron weighs (quotation, author) pairs, and interval scheduling picks the best set."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quotex.baselines.rules import speech_verbs
from quotex.document import Document, Span
from quotex.text import candidates
from quotex.text.intervals import heaviest_apart

# Candidate authors on each side. Choosing none of them means "not a quotation".
_BEFORE = 6
_AFTER = 2
_EPOCHS = 20

Pairs = dict[tuple[Span, int], list[str]]  # the features of each (quotation, author's head)


@dataclass(frozen=True)
class SpWis:
    weights: Mapping[str, float]

    @classmethod
    def fit(cls, documents: Sequence[Document]) -> "SpWis":
        """The weights that Collins's (2002) averaged perceptron learns from labelled documents."""
        examples = []
        for document in documents:
            pairs = _pairs(document, candidates.gold_heads(document))
            examples.append((pairs, set(candidates.gold_quotes(document).items())))
        weights: dict[str, float] = defaultdict(float)
        dated: dict[str, float] = defaultdict(float)  # each change times the step that made it
        shuffler = random.Random(0)
        step = 0
        for _ in range(_EPOCHS):
            for pairs, gold in shuffler.sample(examples, len(examples)):
                change = Counter(feature for pair, features in pairs.items() if pair in gold for feature in features)
                change.subtract(feature for pair in _decode(pairs, weights).items() for feature in pairs[pair])
                for feature, amount in change.items():
                    weights[feature] += amount
                    dated[feature] += amount * step
                step += 1
        return cls({feature: weight - dated[feature] / step for feature, weight in weights.items()})

    def predict(self, document: Document, heads: Sequence[int]) -> Document:
        """The document with direct quotations, whose authors are chosen among `heads`."""
        return candidates.with_heads(document, _decode(_pairs(document, heads), self.weights), heads)


def _decode(pairs: Pairs, weights: Mapping[str, float]) -> dict[Span, int]:
    best: dict[Span, tuple[float, int]] = {}
    for (span, head), features in pairs.items():
        scored = (sum(weights.get(feature, 0.0) for feature in features), head)
        best[span] = max(best.get(span, scored), scored)
    scores = {span: score for span, (score, _) in best.items()}
    authors = {span: head for span, (_, head) in best.items()}
    return {span: authors[span] for span in heaviest_apart(scores)}


def _pairs(document: Document, heads: Sequence[int]) -> Pairs:
    return {
        (span, head): _quote_features(document, span) + _author_features(document, span, head, steps)
        for span in candidates.quote_candidates(document)
        for steps, head in candidates.neighbours(heads, span, _BEFORE, _AFTER).items()
    }


def _quote_features(document: Document, span: Span) -> list[str]:
    words = document.words
    return [
        f"bounds {words[span.start - 1]} {words[span.end : span.end + 1]}",
        f"capital {words[span.start][:1].isupper()}",
        f"first {document.pos[span.start]}",
        f"verb before {speech_verbs(document, span.start - 3, span.start) > 0}",
        f"verb after {speech_verbs(document, span.end, span.end + 3) > 0}",
        *(f"inside {tag}" for tag in sorted(set(document.pos[span.slice]))),
    ]


def _author_features(document: Document, span: Span, head: int, steps: int) -> list[str]:
    side = "after" if steps > 0 else "before"
    between = Span(span.end + 1, head) if steps > 0 else Span(head + 1, span.start - 1)
    verbs = speech_verbs(document, between.start, between.end)
    near = range(max(head - 5, 0), min(head + 6, len(document.words)))
    return [
        side,
        f"distance {steps}",
        f"{side} any verb {verbs > 0}",
        f"{side} verbs {min(verbs, 4)}",
        f"{side} mention between {abs(steps) > 1}",
        f"""{side} quotation between {'"' in document.words[between.slice]}""",
        f"{side} verb by mention {speech_verbs(document, head - 2, head + 3) > 0}",
        *(f"near {at - head} {document.pos[at]}" for at in near),
        *(f"{side} between {tag}" for tag in sorted(set(document.pos[between.slice]))),
    ]
