"""The runs that tables are made from, and the row that sets one of our numbers beside the thesis's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from experiments.runs import jobs as runners
from experiments.runs import plan, uncertainty
from experiments.runs.records import RECORD, Job, Run
from experiments.thesis import counted
from quotex import corpora
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json

COLUMNS = ("Quantity", "Reported", "Obtained", "Difference", "Counts", "95% interval", "Seeds", "Corpus", "Status")
MEASURES = {"precision": "precision", "recall": "recall", "f1": "F1"}
BASELINES = {"sp-wis": "SP-WIS", "etl": "ETL", "rules": "Rules"}
SYSTEMS = {"thesis": "This work", **BASELINES}
REGENERATED = "regenerated"
RECONSTRUCTED = "regenerated (reconstruction)"
NOT_RUN = "not run yet"
_DETAILS = 3  # the columns of counts, interval and seeds

Row = list[str]


@dataclass(frozen=True)
class Batch:
    """Runs that mean something only together. Until all are there, `runs` is empty, so nothing is claimed from some."""

    found: Sequence[Run]
    wanted: int

    @property
    def runs(self) -> Sequence[Run]:
        return self.found if len(self.found) == self.wanted else []

    @property
    def progress(self) -> str:
        return f"{len(self.found)} of {self.wanted} runs"

    @property
    def not_run(self) -> str:
        return f"{NOT_RUN} ({self.progress})"


@dataclass(frozen=True)
class RunSet:
    """One corpus's runs below a results folder.

    Published results are `complete`, so a missing seed, fold or baseline is an error. In a fresh folder it is a row
    that says so, as it is for a diagnostic run anywhere.
    """

    root: Path
    corpus: str
    complete: bool = True
    seed: int = 0

    @property
    def title(self) -> str:
        return corpora.TITLES[self.corpus]

    @property
    def short_title(self) -> str:
        return self.title.split(" (")[0]

    @property
    def main(self) -> Job:
        return Job(self.corpus, "thesis", self.seed)

    @property
    def base(self) -> Job:
        """The job from which the plan derives all others."""
        return replace(self.main, seed=0)

    def has(self, system: str) -> bool:
        """Whether there is any run of the system."""
        return any((self.root / self.corpus / system).glob(f"*/{RECORD}"))

    def run(self, job: Job) -> Run | None:
        """The job's record, or None if it is missing and may be."""
        folder = self.root / job.folder
        return Run(folder) if self.complete or (folder / RECORD).exists() else None

    def runs(self, jobs: Sequence[Job]) -> list[Run]:
        """The records of those of the jobs that have run."""
        return [run for run in map(self.run, jobs) if run]

    def batch(self, jobs: Sequence[Job]) -> Batch:
        """The records of jobs that need not have run yet."""
        return Batch(replace(self, complete=False).runs(jobs), len(jobs))

    def counted(self, jobs: Sequence[Job]) -> Batch:
        """Likewise, with each run's counts by kind."""
        folders = [self.root / job.folder for job in jobs]
        ready = [folder for folder in folders if (folder / RECORD).exists() and (folder / counted.FILE).exists()]
        return Batch([counted.CountedRun(folder) for folder in ready], len(jobs))

    def seeds(self, name: str) -> list[Job]:
        """The planned runs of a system. On a corpus without the thesis's tables, its network has one."""
        planned = runners.seeds(Job(self.corpus, name))
        return planned[:1] if name == "thesis" and self.corpus not in plan.REPRODUCED else planned

    def system(self, name: str) -> list[Run]:
        """Every seed, the main one first."""
        planned = self.seeds(name)
        if len(planned) > 1:
            main = Job(self.corpus, name, self.seed)
            planned = [main, *(job for job in planned if job != main)]
        return self.runs(planned)

    def folds(self) -> list[Run]:
        """All of them, or none."""
        planned = plan.folds(self.base)
        return list(Batch(self.runs(planned), len(planned)).runs)

    def json(self, name: str, kind: str) -> dict[str, Any]:
        """The content of a file below the results folder."""
        return read_json(self.root / name, kind, "Restore it from git, or run `make` and `make publish`.")

    def statistics(self) -> dict[str, Any]:
        """The corpus's sizes and histograms."""
        return self.json(f"{self.corpus}/corpus.json", "corpus statistics")

    def row(
        self, quantity: str, cited: float | None, value: float | None, *details: str, status: str = REGENERATED
    ) -> Row:
        """A row of COLUMNS. `details` are counts, an interval, and the spread over seeds."""
        shown = "" if cited is None else f"{number(cited)} (cited)"
        if value is None:
            return [quantity, shown, "", "", "", "", "", self.short_title, f"{NOT_RUN}: `make experiments`"]
        gap = ""
        if cited is not None:
            gap = ("+" if value >= cited else "") + number(value - cited)
        blanks = [""] * (_DETAILS - len(details))
        return [quantity, shown, number(value), gap, *details, *blanks, self.short_title, status]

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
        values = scores(runs, count, measure)
        counts = str(runs[0].counts("test", count))
        interval = span(*uncertainty.interval([runs[0].rows("test", count)], measure))
        return self.row(quantity, cited, values[0], counts, interval, spread(values), status=status)

    def scores(
        self, name: str, cited: Sequence[float] | None, runs: Sequence[Run], count: str, status: str = REGENERATED
    ) -> Iterator[Row]:
        """The rows of precision, recall and F1."""
        values: Sequence[float | None] = cited or [None] * len(MEASURES)
        for (measure, word), value in zip(MEASURES.items(), values, strict=True):
            yield self.score(f"{name}: {word}", value, runs, count, measure, status)

    def fold_mean(self, quantity: str, cited: float, count: str, measure: str) -> Row:
        """The mean of the folds' scores, with their summed counts."""
        folds = self.folds()
        if not folds:
            return self.row(quantity, cited, None)
        values = scores(folds, count, measure, "validation")
        counts = written_counts(pooled(folds, count))
        return self.row(quantity, cited, float(np.mean(values)), counts, "", spread(values, "folds"))


def spread(values: Sequence[float], unit: str = "seeds") -> str:
    """The mean and standard deviation, or nothing for a single value."""
    return f"{np.mean(values):.1f} ± {np.std(values, ddof=1):.1f} ({len(values)} {unit})" if len(values) > 1 else ""


def mean_score(values: Sequence[float]) -> str:
    """The spread over seeds, or the value itself if there is one."""
    return spread(values) or f"{values[0]:.1f}"


def span(low: float, high: float) -> str:
    """An interval, in words."""
    return f"{low:.1f} to {high:.1f}"


def scores(runs: Sequence[Run], count: str, measure: str, split: str = "test") -> list[float]:
    """Each run's precision, recall or F1."""
    return [float(uncertainty.score(run.rows(split, count).sum(axis=0), measure)) for run in runs]


def f1s(runs: Sequence[Run], count: str, split: str = "test") -> list[float]:
    """Each run's F1."""
    return [run.counts(split, count).f1 for run in runs]


def paired(
    ours: Sequence[Run], count: str, theirs: Sequence[Run], their_count: str, split: str = "test"
) -> uncertainty.Comparison:
    """Our mean F1 less theirs, on the same documents."""
    return uncertainty.compare(
        [run.rows(split, count) for run in ours], [run.rows(split, their_count) for run in theirs]
    )


def pooled(folds: Sequence[Run], count: str) -> np.ndarray:
    """(documents, 3): the counts of every fold's validation documents, as if they were one run's."""
    return np.concatenate([run.rows("validation", count) for run in folds])


def paired_on_folds(ours: Sequence[Run], theirs: Sequence[Run], count: str) -> uncertainty.Comparison:
    """Our F1 less theirs, over the validation documents of all folds together."""
    for one, other in zip(ours, theirs, strict=True):
        if one.get("validation", "documents") != other.get("validation", "documents"):
            raise QuotexError(f"{one.path} and {other.path} score different documents. Run `make experiments`.")
    return uncertainty.compare([pooled(ours, count)], [pooled(theirs, count)])


def written_counts(rows: np.ndarray) -> str:
    """TP/FP/FN, summed over documents."""
    return "/".join(map(str, rows.sum(axis=0).tolist()))


def number(value: float) -> str:
    """A count with its thousands marked, or a rate with two decimals unless that would hide it."""
    if isinstance(value, int):
        return f"{value:,}"
    if value == 0 or abs(value) >= 0.005:
        return f"{value:.2f}"
    return f"{value:g}"
