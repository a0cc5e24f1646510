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

TEMPERATURE = 10
LONGEST = 75
MARGIN = 15
EPOCHS = 30
# The original draws 50 and 1,000 whatever the length. Here draws grow with it, at that rate for 500 tokens.
TRAINING_DRAWS = 0.1
PREDICTION_DRAWS = 2.0


@dataclass(frozen=True)
class Candidate:
    """A document, as the frozen classifiers left it."""

    analysis: Analysis
    cues: Cues
    rows: Rows
    begins: np.ndarray
    ends: np.ndarray

    def features(self, span: Span) -> np.ndarray:
        """A span's columns, in three blocks that each have a bias: its first token's, its last one's and its own."""
        whole = np.array([0, *hashed(GLOBAL_TEMPLATES, 2, self.analysis, self.cues, span)], np.int32)
        return np.concatenate([self.rows[span.start], self.rows[span.end - 1] + SIZE, whole + 2 * SIZE])

    def proposals(self, count: int, random: np.random.Generator) -> Iterator[Span]:
        """`count` random spans. One boundary is drawn from the whole document, and then the other from its reach."""
        size = len(self.rows)
        begin_totals = _running_totals(self.begins)
        end_totals = _running_totals(self.ends)

        def draw(totals: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            points = random.uniform(totals[low], totals[high])
            return (totals.searchsorted(points, "right") - 1).clip(low, high - 1)

        anywhere = (np.zeros(count, int), np.full(count, size))
        begins = draw(begin_totals, *anywhere)
        ends = draw(end_totals, *anywhere)
        begin_first = random.random(count) < 0.5
        begins_near_ends = draw(begin_totals, (ends - LONGEST).clip(min=0), ends + 1)
        ends_near_begins = draw(end_totals, begins, (begins + LONGEST + 1).clip(max=size))
        firsts = np.where(begin_first, begins, begins_near_ends)
        lasts = np.where(begin_first, ends_near_begins, ends)
        return map(Span, firsts.tolist(), (lasts + 1).tolist())


def _running_totals(scores: np.ndarray) -> np.ndarray:
    """From 0, the sums of the tokens' chances: the logistic function of each score over the temperature."""
    chances = 0.5 + 0.5 * np.tanh(scores.astype(float) / (2 * TEMPERATURE)) + 1e-12
    return np.r_[0, chances.cumsum()]


def climb(state: Sequence[Span], proposals: Iterator[Span], score: Callable[[Span], float]) -> list[Span]:
    """The spans that are left once every proposal has been tried against the `state`.

    A span enters if it scores above 0, and above the sum of those that it overlaps, which then leave.
    """
    scores = {span: score(span) for span in state}
    kept = outermost(span for span in state if scores[span] > 0)
    for span in proposals:
        if span not in scores:
            scores[span] = score(span)
            first = bisect_left(kept, span.start + 1, key=lambda rival: rival.end)
            last = bisect_left(kept, span.end, key=lambda rival: rival.start)
            if scores[span] > sum(scores[rival] for rival in kept[first:last]):
                kept[first:last] = [span]
    return kept


def fit(documents: Sequence[tuple[Candidate, list[Span], set[Span]]], random: np.random.Generator) -> np.ndarray:
    """The learned weights. A document comes with its greedy spans, where its state starts, and its gold ones."""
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
    """The best spans found from `start`. The generator starts afresh, so they do not depend on the batch."""
    draws = document.proposals(round(PREDICTION_DRAWS * len(document.rows)), np.random.default_rng(0))
    return climb(start, draws, lambda span: float(weights.take(document.features(span)).sum()))
