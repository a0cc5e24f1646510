"""The runs that tables are made from, and the row that sets one of our numbers beside the thesis's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from experiments.runs import plan, uncertainty
from experiments.runs.records import RECORD, Job, Run
from quotex import corpora
from quotex.support.storage import read_json

COLUMNS = ("Quantity", "Reported", "Obtained", "Difference", "Counts", "95% interval", "Seeds", "Corpus", "Status")
MEASURES = {"precision": "precision", "recall": "recall", "f1": "F1"}
SYSTEMS = {"thesis": "This work", "sp-wis": "SP-WIS", "etl": "ETL", "rules": "Rules"}
REGENERATED, RECONSTRUCTED = "regenerated", "regenerated (reconstruction)"

Row = list[str]


@dataclass(frozen=True)
class RunSet:
    """Published results are `complete`, so a missing run is an error. In a fresh folder it is a row that says so."""

    root: Path
    corpus: str
    complete: bool = True
    seed: int = 0

    @property
    def title(self) -> str:
        return corpora.TITLES[self.corpus]

    @property
    def main(self) -> Job:
        return Job(self.corpus, "thesis", self.seed)

    def run(self, job: Job) -> Run | None:
        folder = self.root / job.folder
        return Run(folder) if self.complete or (folder / RECORD).exists() else None

    def runs(self, jobs: Sequence[Job]) -> list[Run]:
        return [run for run in map(self.run, jobs) if run]

    def system(self, name: str) -> list[Run]:
        """Every seed, the main one first."""
        count = 1 if (name, self.corpus) == ("thesis", "webquotes") else plan.SEED_COUNTS.get(name, 1)
        seeds = dict.fromkeys([self.seed if count > 1 else 0, *range(count)])
        return self.runs([Job(self.corpus, name, seed) for seed in seeds])

    def folds(self) -> list[Run]:
        """All of them, or none."""
        found = self.runs(plan.folds(replace(self.main, seed=0)))
        return found if len(found) == len(plan.folds(self.main)) else []

    def json(self, name: str, kind: str) -> dict[str, Any]:
        return read_json(self.root / name, kind, "Restore it from git, or run `make` and `make publish`.")

    def row(
        self, quantity: str, cited: float | None, value: float | None, *details: str, status: str = REGENERATED
    ) -> Row:
        """`details` are counts, an interval, and the spread over seeds."""
        shown = "" if cited is None else f"{_number(cited)} (cited)"
        name = self.title.split(" (")[0]
        if value is None:
            return [quantity, shown, "", "", "", "", "", name, "not run: `make experiments`"]
        gap = "" if cited is None else ("+" if value >= cited else "") + _number(value - cited)
        return [quantity, shown, _number(value), gap, *(*details, "", "", "")[:3], name, status]

    def score(
        self,
        quantity: str,
        cited: float | None,
        runs: Sequence[Run],
        count: str,
        measure: str,
        status: str = REGENERATED,
    ) -> Row:
        """A test score of the first run, and the spread over all."""
        if not runs:
            return self.row(quantity, cited, None)
        rows = [run.rows("test", count) for run in runs]
        values = [float(uncertainty.score(part.sum(axis=0), measure)) for part in rows]
        counts, interval = str(runs[0].counts("test", count)), span(*uncertainty.interval(rows[:1], measure))
        return self.row(quantity, cited, values[0], counts, interval, spread(values), status=status)

    def scores(
        self, name: str, cited: Sequence[float] | None, runs: Sequence[Run], count: str, status: str = REGENERATED
    ) -> Iterator[Row]:
        values: Sequence[float | None] = cited or [None] * len(MEASURES)
        for (measure, word), value in zip(MEASURES.items(), values, strict=True):
            yield self.score(f"{name}: {word}", value, runs, count, measure, status)

    def fold_mean(self, quantity: str, cited: float, count: str, measure: str) -> Row:
        totals = np.array([run.rows("validation", count).sum(axis=0) for run in self.folds()]).reshape(-1, 3)
        if not len(totals):
            return self.row(quantity, cited, None)
        values = uncertainty.score(totals, measure).tolist()
        return self.row(
            quantity, cited, float(np.mean(values)), "/".join(map(str, totals.sum(axis=0))), "", spread(values, "folds")
        )


def spread(values: Sequence[float], unit: str = "seeds") -> str:
    return f"{np.mean(values):.1f} ± {np.std(values, ddof=1):.1f} ({len(values)} {unit})" if len(values) > 1 else ""


def span(low: float, high: float) -> str:
    return f"{low:.1f} to {high:.1f}"


def f1s(runs: Sequence[Run], count: str, split: str = "test") -> list[float]:
    return [run.counts(split, count).f1 for run in runs]


def paired(
    ours: Sequence[Run], count: str, theirs: Sequence[Run], their_count: str, split: str = "test"
) -> uncertainty.Comparison:
    return uncertainty.compare(
        [run.rows(split, count) for run in ours], [run.rows(split, their_count) for run in theirs]
    )


def _number(value: float) -> str:
    return (
        f"{value:,}"
        if isinstance(value, int)
        else f"{value:.2f}"
        if value == 0 or abs(value) >= 0.005
        else f"{value:g}"
    )
