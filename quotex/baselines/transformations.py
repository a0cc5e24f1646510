"""Entropy guided transformation learning (dos Santos 2009), over rows of categorical features."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

Row = Sequence[Hashable]
Template = tuple[int, ...]  # the columns that a rule tests

_TREE_VALUES = 30  # the tree tells apart only a column's most frequent values, or words would always win
_DEPTH = 4
_LEAST_NODE = 8
_LEAST_GAIN = 2  # errors that a rule must mend, less those it makes


@dataclass(frozen=True)
class Rule:
    template: Template
    values: tuple[Hashable, ...]
    old: int
    new: int


def corrected(row: Row, label: int, rules: Sequence[Rule]) -> int:
    for rule in rules:
        if label == rule.old and tuple(row[column] for column in rule.template) == rule.values:
            label = rule.new
    return label


def learn(rows: Sequence[Row], initial: Sequence[int], gold: Sequence[int]) -> list[Rule]:
    """Greedily add the rule that gains most. Labels count from 0."""
    labels, truth = np.array(initial), np.array(gold)
    classes = max(labels.max(), truth.max()) + 1
    groups = {t: _numbered([tuple(row[c] for c in t) for row in rows]) for t in templates(rows, labels, truth)}
    rules: list[Rule] = []
    while True:
        best: tuple[int, tuple | None] = (_LEAST_GAIN - 1, None)
        for template, group in groups.items():
            counts = np.zeros((group.max() + 1, classes, classes), int)  # values, present label, true label
            np.add.at(counts, (group, labels, truth), 1)
            gains = counts - counts.diagonal(axis1=1, axis2=2)[:, :, None]
            if gains.max() > best[0]:
                best = (gains.max(), (template, *np.unravel_index(gains.argmax(), gains.shape)))
        if best[1] is None:
            return rules
        template, value, old, new = best[1]
        changed = np.flatnonzero((groups[template] == value) & (labels == old))
        labels[changed] = new
        rules.append(Rule(template, tuple(rows[changed[0]][column] for column in template), int(old), int(new)))


def templates(rows: Sequence[Row], labels: np.ndarray, truth: np.ndarray) -> list[Template]:
    """The columns on each path from the root of a decision tree, which may also test the present label."""
    table = np.column_stack([*(_numbered(c).clip(max=_TREE_VALUES) for c in zip(*rows, strict=True)), labels])
    found = {tuple(sorted(set(path) - {len(rows[0])})) for path in _paths(table, truth, ())}
    return sorted(found - {()}, key=lambda template: (len(template), template))


def _paths(table: np.ndarray, truth: np.ndarray, path: Template) -> Iterator[Template]:
    if len(path) == _DEPTH or len(truth) < _LEAST_NODE or len(set(truth)) == 1:
        return
    unused = [column for column in range(table.shape[1]) if column not in path]
    if unused:
        best = min(unused, key=lambda column: _entropy_given(table[:, column], truth))
        yield (*path, best)
        for value in np.unique(table[:, best]):
            branch = table[:, best] == value
            yield from _paths(table[branch], truth[branch], (*path, best))


def _entropy_given(values: np.ndarray, truth: np.ndarray) -> float:
    counts = np.zeros((values.max() + 1, truth.max() + 1))
    np.add.at(counts, (values, truth), 1)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    return float(-(counts * np.log(shares.clip(min=1e-12))).sum())


def _numbered(values: Sequence[Hashable]) -> np.ndarray:
    """Each value's rank by frequency."""
    ranks = {value: rank for rank, (value, _) in enumerate(Counter(values).most_common())}
    return np.array([ranks[value] for value in values])
