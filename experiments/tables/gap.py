"""Where the gap lies: from the counted score toward the thesis's headline, a step at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from experiments.runs import plan, uncertainty
from experiments.runs.records import Job, Run
from experiments.tables import charts
from experiments.tables.source import BASELINES, Batch, Row, RunSet, mean_score, scores, span
from experiments.tables.table import Table
from experiments.thesis import reported
from experiments.thesis.kinds import ALL, SENTENCES

PRINTED = reported.SYSTEM["thesis"].f1
COUNTED = "All quotations, counted"
WHOLE = "Whole sentences only"
NAMES = "Gold names as input"
MENTIONS = "Gold mentions"
QUOTATIONS = "Gold quotations"
FORMULA = "Product formula"
_COLUMNS = ("Step", "Network F1", "95% interval", "Change", *BASELINES.values(), "Network's counts, by seed")
_NOTE = (
    "This is diagnosis, and no result: nothing was chosen by these scores. Each step keeps those above it, and the "
    "order of the steps matters (see Gap by order). A whole sentence is a quotation that begins with a capital. Gold "
    "names are the labelled named mentions, added to the tagger's names in training and test; they give away which "
    "names matter, so that step is an upper bound. Gold mentions replace the second stage. Gold quotations means "
    "that only rightly found quotations are scored, which leaves the mistakes of attribution alone. The thesis's "
    "system had neither, so these two steps only show which stage loses what. The product formula multiplies the "
    "three stages' rates together again, as the thesis's headline does; its mention recall is over all quotations. "
    "The baselines have one run each, and take their predicted mentions from the network's seed 0; their "
    "printed figures are with gold mentions."
)


@dataclass(frozen=True)
class Estimate:
    """A score of each seed, and their mean on each resample of the test documents."""

    values: list[float]
    resampled: np.ndarray
    counts: str = ""

    @property
    def mean(self) -> float:
        return float(np.mean(self.values))

    @property
    def interval(self) -> tuple[float, float]:
        low, high = np.percentile(self.resampled, [2.5, 97.5])
        return float(low), float(high)

    def change_from(self, earlier: "Estimate") -> str:
        """The difference, with its 95% interval. Both sides meet the same resamples."""
        low, high = np.percentile(self.resampled - earlier.resampled, [2.5, 97.5])
        return f"{self.mean - earlier.mean:+.1f} ({low:+.1f} to {high:+.1f})"


def counted_f1(runs: Sequence[Run], count: str) -> Estimate:
    """The test F1 of one of the runs' counts."""
    resampled = uncertainty.resampled([run.rows("test", count) for run in runs], "f1")
    return Estimate(scores(runs, count, "f1"), resampled, ", ".join(str(run.counts("test", count)) for run in runs))


def product_f1(
    runs: Sequence[Run], quote: str = "quote", attribution: str = "attribution", network: Run | None = None
) -> Estimate:
    """F1 by the product formula, from the named counts. A baseline gives the `network` whose mentions it took."""
    values = []
    resampled = []
    for run in runs:
        rates = [
            (run.rows("test", quote), "precision"),
            (run.rows("test", quote), "recall"),
            ((network or run).rows("test", "mention"), "recall"),
            (run.rows("test", attribution), "recall"),
        ]
        values.append(float(_formula(*(uncertainty.score(rows.sum(axis=0), measure) for rows, measure in rates))))
        resampled.append(_formula(*(uncertainty.resampled([rows], measure) for rows, measure in rates)))
    return Estimate(values, np.mean(resampled, axis=0))


def _formula(precision: np.ndarray, recall: np.ndarray, mentions: np.ndarray, accuracy: np.ndarray) -> np.ndarray:
    """`audit.product`'s F1, for whole arrays of percentages."""
    found = recall * mentions / 100
    return accuracy / 100 * 2 * precision * found / np.maximum(precision + found, 1e-9)


@dataclass(frozen=True)
class Ladder:
    """The runs of the network, with the tagger's names and with gold ones."""

    source: RunSet
    plain: Batch
    named: Batch

    @classmethod
    def of(cls, source: RunSet) -> "Ladder":
        return cls(source, source.counted(source.seeds("thesis")), source.counted(plan.gold_names(source.base)))

    @property
    def awaits_names(self) -> bool:
        return self.named.wanted > 0 and not self.named.runs

    def network(self) -> dict[str, Estimate]:
        """The network's score at each step that has its runs."""
        return self._steps(self.plain.runs, self.named.runs)

    def baseline(self, system: str) -> dict[str, Estimate]:
        """A baseline's, under the same conditions."""
        plain = self._beside(self.source.base, system)
        if not self.named.runs:
            return self._steps(plain, [], self.plain.runs[0])
        named = self._beside(plan.gold_names(self.source.base)[0], system)
        steps = self._steps(plain, named, self.named.runs[0])
        return steps if named else {step: steps[step] for step in (COUNTED, WHOLE) if step in steps}

    def _beside(self, network: Job, system: str) -> Sequence[Run]:
        return self.source.counted([replace(network, system=system)]).runs

    @staticmethod
    def _steps(plain: Sequence[Run], named: Sequence[Run], network: Run | None = None) -> dict[str, Estimate]:
        if not plain:
            return {}
        steps = {COUNTED: counted_f1(plain, "pairs"), WHOLE: counted_f1(plain, f"pairs: {SENTENCES}")}
        if named:
            steps[NAMES] = counted_f1(named, f"pairs: {SENTENCES}")
        latest = named or plain
        attribution = f"found pairs, gold mentions: {SENTENCES}"
        steps[MENTIONS] = counted_f1(latest, f"pairs, gold mentions: {SENTENCES}")
        steps[QUOTATIONS] = counted_f1(latest, attribution)
        steps[FORMULA] = product_f1(latest, f"spans: {SENTENCES}", attribution, network)
        return steps


def tables(source: RunSet) -> Iterator[Table]:
    """The steps in one order, with their figure, and then each step alone."""
    ladder = Ladder.of(source)
    title = f"Where the gap lies, on the test split of {source.title}"
    steps = ladder.network()
    if not steps:
        yield Table("Gap", title, (), [], summary=f"The seeds are {ladder.plain.not_run}: `make experiments`.")
        return
    labels = [COUNTED, *(f"then {step.lower()}" for step in list(steps)[1:])]
    points = {
        label: (found.mean, *found.interval, PRINTED) for label, found in zip(labels, steps.values(), strict=True)
    }
    chart = charts.intervals(points, "whole-system F1")
    yield Table("Gap", title, _COLUMNS, _rows(ladder, steps), _NOTE, chart, account(ladder, steps))
    yield _by_order(ladder, steps)


def account(ladder: Ladder, steps: dict[str, Estimate]) -> str:
    """The gap in three sentences."""
    names = ""
    if NAMES in steps:
        names = f", and {steps[NAMES].mean:.1f} with gold names as input too, which is an upper bound"
    elif ladder.awaits_names:
        names = f"; the step with gold names as input is {ladder.named.not_run}"
    left = PRINTED - steps[FORMULA].mean
    if steps[FORMULA].interval[1] < PRINTED:
        counted = PRINTED - steps.get(NAMES, steps[WHOLE]).mean
        ending = f"so these steps do not close the gap: {left:.1f} points are unexplained, or {counted:.1f} by counting"
    else:
        ending = f"and its 95% interval ({span(*steps[FORMULA].interval)}) reaches the printed figure"
    return (
        f"On {ladder.source.short_title} the network counts F1 {steps[COUNTED].mean:.1f}, where the thesis prints "
        f"{PRINTED} for GloboQuotes. "
        f"It scores {steps[WHOLE].mean:.1f} on quotations that are whole sentences{names}. "
        f"The product formula behind the thesis's headline then gives {steps[FORMULA].mean:.1f}, {ending}."
    )


def _rows(ladder: Ladder, steps: dict[str, Estimate]) -> list[Row]:
    baselines = [ladder.baseline(system) for system in BASELINES]
    blanks = [""] * (len(BASELINES) + 1)
    changes = _changes(steps)
    rows = []
    for step, found in steps.items():
        theirs = [f"{their[step].mean:.1f}" if step in their else Batch([], 1).not_run for their in baselines]
        rows.append([step, mean_score(found.values), span(*found.interval), changes[step], *theirs, found.counts])
        if step == WHOLE and ladder.awaits_names:
            rows.append([NAMES, f"{ladder.named.not_run}; the steps below are without it", "", "", *blanks])
    low, high = (PRINTED - end for end in reversed(steps[FORMULA].interval))
    left = f"{PRINTED - steps[FORMULA].mean:+.1f} ({low:+.1f} to {high:+.1f}), unexplained"
    cited = [f"{reported.SYSTEM[system].f1:.2f} (cited)" for system in BASELINES]
    return [*rows, ["Printed in the thesis", f"{PRINTED} (cited)", "", left, *cited, ""]]


def _changes(steps: dict[str, Estimate]) -> dict[str, str]:
    changes = {COUNTED: ""}
    for earlier, later in pairwise(steps):
        changes[later] = steps[later].change_from(steps[earlier])
    return changes


def _by_order(ladder: Ladder, steps: dict[str, Estimate]) -> Table:
    plain = ladder.plain.runs
    alone = {
        WHOLE: steps[WHOLE],
        MENTIONS: counted_f1(plain, "pairs, gold mentions"),
        QUOTATIONS: counted_f1(plain, f"found pairs: {ALL}"),
        FORMULA: product_f1(plain),
    }
    if ladder.named.runs:
        alone[NAMES] = counted_f1(ladder.named.runs, "pairs")
    rows = []
    for step, in_order in list(_changes(steps).items())[1:]:
        first = alone[step].change_from(steps[COUNTED])
        rows.append([step, mean_score(alone[step].values), first, in_order, alone[step].counts])
    if ladder.awaits_names:
        rows.insert(1, [NAMES, ladder.named.not_run, "", "", ""])
    columns = ("Step", "F1 with this step alone", "Change, if it comes first", "Change, in the Gap's order", "Counts")
    note = "The steps mend some of the same mistakes, so their changes do not add up, and no step owns a fixed share."
    return Table("Gap by order", f"Each step alone, on the test split of {ladder.source.title}", columns, rows, note)
