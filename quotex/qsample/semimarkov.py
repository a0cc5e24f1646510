"""The semi-Markov model: spans are drawn from the boundary scores, and a hill climb keeps the best."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from quotex.document import Span
from quotex.qsample.analysis import Analysis, Cues
from quotex.qsample.global_templates import GLOBAL_TEMPLATES
from quotex.qsample.perceptron import SIZE, Perceptron, Rows, hashed
from quotex.text.intervals import outermost

TEMPERATURE, LONGEST, MARGIN, EPOCHS = 10, 75, 15, 30
# The original draws 50 and 1,000 whatever the length. Here draws grow with it, at that rate for 500 tokens.
TRAINING_DRAWS, PREDICTION_DRAWS = 0.1, 2.0


@dataclass(frozen=True)
class Candidate:
    """A document, as the frozen classifiers left it."""

    analysis: Analysis
    cues: Cues
    rows: Rows
    begins: np.ndarray
    ends: np.ndarray

    def features(self, span: Span) -> np.ndarray:
        """Three blocks of weights: the first token's, the last token's and the whole span's, each with a bias."""
        whole = np.array([0, *hashed(GLOBAL_TEMPLATES, 2, self.analysis, self.cues, span)], np.int32)
        return np.concatenate([self.rows[span.start], self.rows[span.end - 1] + SIZE, whole + 2 * SIZE])

    def proposals(self, count: int, random: np.random.Generator) -> Iterator[Span]:
        """One boundary from the whole document, and then the other from its reach."""
        size = len(self.rows)
        begin, end = (
            np.r_[0, (0.5 + 0.5 * np.tanh(s.astype(float) / (2 * TEMPERATURE)) + 1e-12).cumsum()]
            for s in (self.begins, self.ends)
        )

        def draw(totals: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            return (totals.searchsorted(random.uniform(totals[low], totals[high]), "right") - 1).clip(low, high - 1)

        begins, ends = (draw(totals, np.zeros(count, int), np.full(count, size)) for totals in (begin, end))
        begin_first = random.random(count) < 0.5
        firsts = np.where(begin_first, begins, draw(begin, (ends - LONGEST).clip(min=0), ends + 1))
        lasts = np.where(begin_first, draw(end, begins, (begins + LONGEST + 1).clip(max=size)), ends)
        return map(Span, firsts.tolist(), (lasts + 1).tolist())


def climb(state: Sequence[Span], proposals: Iterator[Span], score: Callable[[Span], float]) -> list[Span]:
    """A span enters if it scores above 0, and above the sum of those that it overlaps, which then leave."""
    scores = {span: score(span) for span in state}
    kept = outermost(span for span in state if scores[span] > 0)
    for span in proposals:
        if span not in scores:
            scores[span] = score(span)
            first, last = (
                bisect_left(kept, span.start + 1, key=lambda s: s.end),
                bisect_left(kept, span.end, key=lambda s: s.start),
            )
            if scores[span] > sum(scores[rival] for rival in kept[first:last]):
                kept[first:last] = [span]
    return kept


def fit(documents: Sequence[tuple[Candidate, list[Span], set[Span]]], random: np.random.Generator) -> np.ndarray:
    """Each document comes with its greedy spans, from which its state starts, and its gold ones."""
    perceptron = Perceptron(MARGIN, size=3 * SIZE)
    states = [start for _, start, _ in documents]
    for _ in range(EPOCHS):
        for number in random.permutation(len(documents)):
            document, _, gold = documents[number]

            def score(span: Span, document: Candidate = document, gold: set[Span] = gold) -> float:
                features = document.features(span)
                value = float(perceptron.weights.take(features).sum())
                perceptron.learn(features, span in gold, value)
                return value

            draws = document.proposals(round(TRAINING_DRAWS * len(document.rows)), random)
            states[number] = climb(states[number], draws, score)
    return perceptron.averaged()


def spans(document: Candidate, start: list[Span], weights: np.ndarray) -> list[Span]:
    """The generator starts afresh, so that a document's result does not depend on its batch."""
    draws = document.proposals(round(PREDICTION_DRAWS * len(document.rows)), np.random.default_rng(0))
    return climb(start, draws, lambda span: float(weights.take(document.features(span)).sum()))
