"""Entropy guided transformation learning (dos Santos 2009), over rows of categorical features."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
    """The row's label once each rule has been applied in turn."""
    for rule in rules:
        if label == rule.old and _values(row, rule.template) == rule.values:
            label = rule.new
    return label


def learn(rows: Sequence[Row], initial: Sequence[int], gold: Sequence[int]) -> list[Rule]:
    """Rules that turn the `initial` labels into the `gold` ones, the most gainful first. Labels count from 0."""
    labels = np.array(initial)
    truth = np.array(gold)
    classes = max(labels.max(), truth.max()) + 1
    # For each template: the number of each row's combination of values.
    groups = {
        template: _numbered([_values(row, template) for row in rows]) for template in templates(rows, labels, truth)
    }
    rules: list[Rule] = []
    while True:
        best = _best_change(groups, labels, truth, classes)
        if best is None:
            return rules
        changed = np.flatnonzero((groups[best.template] == best.group) & (labels == best.old))
        labels[changed] = best.new
        rules.append(Rule(best.template, _values(rows[changed[0]], best.template), best.old, best.new))


class _Change(NamedTuple):
    template: Template
    group: int
    old: int
    new: int


def _best_change(
    groups: Mapping[Template, np.ndarray], labels: np.ndarray, truth: np.ndarray, classes: int
) -> _Change | None:
    best = None
    best_gain = _LEAST_GAIN - 1
    for template, group in groups.items():
        counts = np.zeros((group.max() + 1, classes, classes), int)  # values, present label, true label
        np.add.at(counts, (group, labels, truth), 1)
        already_right = counts.diagonal(axis1=1, axis2=2)[:, :, None]
        gains = counts - already_right
        if gains.max() > best_gain:
            best_gain = gains.max()
            number, old, new = np.unravel_index(gains.argmax(), gains.shape)
            best = _Change(template, int(number), int(old), int(new))
    return best


def _values(row: Row, template: Template) -> tuple[Hashable, ...]:
    return tuple(row[column] for column in template)


def templates(rows: Sequence[Row], labels: np.ndarray, truth: np.ndarray) -> list[Template]:
    """The columns on each path from the root of a decision tree, which may also test the present label."""
    columns = [_numbered(column).clip(max=_TREE_VALUES) for column in zip(*rows, strict=True)]
    table = np.column_stack([*columns, labels])
    label_column = len(columns)
    found = {tuple(sorted(set(path) - {label_column})) for path in _paths(table, truth, ())}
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
