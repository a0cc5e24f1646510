"""Diagnostic runs on the five folds, each paired by document with the ordinary folds."""

from collections.abc import Iterator, Mapping, Sequence

from experiments.runs import grids, plan, uncertainty
from experiments.runs.records import Job, Run
from experiments.tables import charts
from experiments.tables.source import Batch, RunSet, paired_on_folds, pooled, written_counts
from experiments.tables.table import Table

MEASURES = {
    "quote": "Quotation F1",
    "mention": "Mention F1",
    "attribution": "Attribution accuracy",
    "pairs": "Whole-system F1",
}
_METHOD = (
    "Scores are over the validation documents of all five folds together, none of which chose a checkpoint. A cell "
    "has the score, its counts, and its difference from the thesis's settings, with a 95% interval and a two-sided p "
    "from resampling documents. `make experiments` makes the runs that are missing."
)


def tables(source: RunSet) -> Iterator[Table]:
    """The ablations that test the thesis's claims, the learning curve over training size, and the L2 grid."""
    ordinary = plan.folds(source.base)
    groups = {"As in the thesis": ordinary}
    for name in plan.CLAIM_ABLATIONS:
        title, _ = plan.ABLATIONS[name]
        groups[title] = plan.folds(plan.ablation(source.base, name))
    note = f"A task that trains alone also stops on its own score, and not on the mean of three. {_METHOD}"
    title = f"The thesis's design choices, on {source.title}"
    yield Table("Ablations on folds", title, ("Run", *MEASURES.values()), _rows(source, groups), note)
    yield _training_size(source)
    yield _grid(source)


def _grid(source: RunSet) -> Table:
    groups = {}
    for point in grids.points(plan.L2_GRID):
        jobs = plan.grid_point(source.base, point)
        label = ", ".join(f"{name} = {value}" for name, value in point.items())
        groups[label if jobs[0].variant else f"{label} (the thesis's)"] = jobs
    note = f"The published system keeps the thesis's settings, whatever this table shows. {_METHOD}"
    title = f"The strength of L2, on {source.title}"
    return Table("Grid", title, ("Settings", *MEASURES.values()), _rows(source, groups), note)


def pooled_f1(folds: Sequence[Run], count: str) -> float:
    """F1 over the validation documents of all folds together."""
    return float(uncertainty.score(pooled(folds, count).sum(axis=0), "f1"))


def _training_size(source: RunSet) -> Table:
    sizes = plan.training_sizes(source.base)
    rows = _rows(source, {f"{share:.0%} of the training documents": jobs for share, jobs in sizes.items()})
    batches = {share: source.batch(jobs) for share, jobs in sizes.items()}
    chart = ""
    if all(batch.runs for batch in batches.values()):
        series = {
            name: [(100 * share, pooled_f1(batch.runs, count)) for share, batch in batches.items()]
            for count, name in MEASURES.items()
        }
        chart = charts.lines(series, "training documents used, %", "score", 50)
    note = f"A smaller set is part of the larger, and all stop on the same documents. {_METHOD}"
    title = f"The learning curve over training size, on {source.title}"
    return Table("Training size", title, ("Learns from", *MEASURES.values()), rows, note, chart)


def _rows(source: RunSet, groups: Mapping[str, Sequence[Job]]) -> list[list[str]]:
    ordinary = source.batch(plan.folds(source.base))
    rows = []
    for label, jobs in groups.items():
        batch = source.batch(jobs)
        if batch.runs:
            trained = jobs[0].changes.get("training.tasks", MEASURES)
            reference = ordinary if jobs[0].variant else None
            cells = [_cell(batch.runs, reference, count) if count in trained else "" for count in MEASURES]
        else:
            cells = [batch.not_run, *[""] * (len(MEASURES) - 1)]
        rows.append([label, *cells])
    return rows


def _cell(folds: Sequence[Run], reference: Batch | None, count: str) -> str:
    cell = f"{pooled_f1(folds, count):.1f} [{written_counts(pooled(folds, count))}]"
    if reference is not None and reference.runs:
        cell += f"; {paired_on_folds(folds, reference.runs, count)}"
    return cell
