"""Smaller tables that the thesis does not have: paired tests, first looks on dev, the funnel, checks and the audit."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from experiments.runs import plan, uncertainty
from experiments.runs.records import Run
from experiments.tables import charts, on_folds, verdicts
from experiments.tables.source import BASELINES, NOT_RUN, RunSet, f1s, mean_score, number, paired, spread
from experiments.tables.table import Table
from experiments.thesis import audit, counted, reported
from experiments.thesis.kinds import FUNNEL
from quotex.corpora.globoquotes_checks import MATCHES
from quotex.scoring import Counts
from quotex.support.settings import TASKS

_PAIRED = "Differences in F1, with a 95% interval and a two-sided p from resampling documents."
VERIFIED = tuple(on_folds.MEASURES)


def verdict(source: RunSet) -> Table:
    """Each claim of the thesis, its outcome and the evidence."""
    return verdicts.table(source)


def overview(source: RunSet) -> Table:
    """The main test scores of one seed, beside the thesis's."""
    ours = source.system("thesis")
    entries = {
        "Quotations": (ours, "quote", reported.QUOTE_TEST["thesis"].f1),
        "Mentions": (ours, "mention", reported.MENTION_TEST.f1),
        "Attribution (accuracy)": (ours, "attribution", reported.ATTRIBUTION["test"]),
        "Whole system, counted": (ours, "pairs", reported.SYSTEM["thesis"].f1),
        "Whole system, gold mentions": (ours, "pairs, gold mentions", None),
    }
    for system, name in BASELINES.items():
        entries[f"{name}, gold mentions"] = (source.system(system), "pairs, gold mentions", reported.SYSTEM[system].f1)
        entries[f"{name}, predicted mentions"] = (source.system(system), "pairs", None)
    points = {
        label: (f1s(runs, count)[0], *uncertainty.interval([runs[0].rows("test", count)], "f1"), cited)
        for label, (runs, count, cited) in entries.items()
        if runs
    }
    title = f"Test F1, reported and obtained on {source.title}"
    note = "Reported figures are on GloboQuotes. The numbers are in tables 5.4, 5.7, 5.10 and 5.11."
    return Table("Overview", title, (), [], note, charts.intervals(points, "test F1"))


def comparisons(source: RunSet) -> Table:
    """The network less each baseline, under the same conditions."""
    ours = source.system("thesis")
    counts = {
        "spans": "Quotations",
        "pairs": "Pairs, predicted mentions",
        "pairs, gold mentions": "Pairs, gold mentions",
    }
    rows = []
    for system, name in BASELINES.items():
        theirs = source.system(system)
        if theirs:
            rows.append([name, *(str(paired(ours, count, theirs, count)) for count in counts)])
    title = f"The network against each baseline, on the test split of {source.title}"
    note = f"{_PAIRED} The network's mean over seeds, less the baseline: below zero, the baseline is better."
    return Table("Paired tests", title, ("Baseline", *counts.values()), rows, note)


def ablations(source: RunSet) -> Table:
    """One run on dev for each ablation, among them the other readings of the thesis."""
    full = source.runs([source.base])
    rows = [["As in the thesis, seed 0", *(_on_dev(run, count) for count in VERIFIED)] for run in full]
    rows.append(["Over seeds", *(spread(f1s(source.system("thesis"), count, "dev")) for count in VERIFIED)])
    for title, job in plan.ablations(source.base).items():
        batch = source.batch([job])
        cells = dict.fromkeys(VERIFIED, "")
        if batch.runs and full:
            for count in job.changes.get("training.tasks", VERIFIED):
                cells[count] = f"{_on_dev(batch.runs[0], count)}; {paired(batch.runs, count, full, count, 'dev')}"
        else:
            cells[VERIFIED[0]] = batch.not_run
        rows.append([title, *cells.values()])
    note = (
        "A first look, on which no verdict rests: one run each, scored on the documents that also chose its "
        f"checkpoint, so all scores are high. {_PAIRED} Hold a difference against the spread over seeds too."
    )
    return Table("Ablations", f"On the dev split of {source.title}", ("Run", *on_folds.MEASURES.values()), rows, note)


def _on_dev(run: Run, count: str) -> str:
    counts = run.counts("dev", count)
    return f"{counts.f1:.1f} [{counts}]"


def funnel(source: RunSet) -> Table:
    """How many gold quotations are left after each stage."""
    run = source.system("thesis")[0]
    left = {stage: run.get("test", "tally", stage) for stage in FUNNEL}
    rows = []
    before = left[FUNNEL[0]]
    for stage, count in left.items():
        rows.append([stage, str(count), str(before - count)])
        before = count
    title = f"Where gold quotations are lost, on the test split of {source.title}"
    return Table(
        "Funnel", title, ("Stage", "Left", "Lost here"), rows, figure=charts.bars(left, "gold quotations left")
    )


def learning_curve(source: RunSet) -> Table:
    """One run's dev scores while it trained."""
    run = source.system("thesis")[0]
    curve = run.get("curve")
    tasks = [task for task in TASKS if task in curve[0]]
    series = {task: [(point["round"], point[task]) for point in curve] for task in tasks}
    rows = [[str(point["round"]), *(f"{point[task]:.1f}" for task in tasks)] for point in curve]
    best = max(curve, key=lambda point: point["score"])
    title = f"Seed {run.get('seed')}, on the dev split of {source.title}"
    note = f"F1, or accuracy for attribution. The weights of round {best['round']} were kept."
    return Table("Learning curve", title, ("round", *tasks), rows, note, charts.lines(series, "round", "dev score"))


def fit(source: RunSet) -> Table:
    """Each score on the documents that were learned from, stopped on, held out in folds, and tested."""
    title = f"Training, dev, folds and test, on {source.title}"
    path = source.root / source.base.folder / counted.FIT_FILE
    if not path.exists():
        return Table("Fit", title, (), [], f"This is {NOT_RUN}: `make breakdown`, after seed 0.")
    measures = counted.read(path, counted.FIT_FORMAT)
    training = {task: Counts(*counts) for task, counts in measures["training counts"].items()}
    seeds = source.system("thesis")
    folds = source.folds()
    rows = []
    for count, name in on_folds.MEASURES.items():
        learned = f"{training[count].f1:.1f} [{training[count]}]" if count in training else ""
        held_out = spread(f1s(folds, count, "validation"), "folds") if folds else NOT_RUN
        rows.append([name, learned, mean_score(f1s(seeds, count, "dev")), held_out, mean_score(f1s(seeds, count))])
    lengths = measures["vector length"]
    note = (
        "The dev documents chose each checkpoint, so their scores are high. In seed 0, training changed the mean "
        f"length of a pretrained word vector from {lengths['before']:.2f} to {lengths['after']:.2f}."
    )
    return Table("Fit", title, ("Score", "Training, seed 0", "Dev", "Folds", "Test"), rows, note)


def tolerances(source: RunSet) -> dict[str, tuple[float, float]]:
    """The mean of each verified score over the published seeds, and how far from it a new run may lie."""
    scores = {count: f1s(source.system("thesis"), count) for count in VERIFIED}
    return {
        count: (float(np.mean(values)), max(3 * float(np.std(values, ddof=1)), 1.0)) for count, values in scores.items()
    }


def tolerance_table(source: RunSet) -> Table:
    """`tolerances`, for a reader."""
    rows = [[count, f"{mean:.1f}", f"±{width:.1f}"] for count, (mean, width) in tolerances(source).items()]
    title = f"What `make verify` accepts, on the test split of {source.title}"
    note = "Three standard deviations of the published seeds, and at least one point."
    return Table("Tolerances", title, ("Test F1", "Mean", "Tolerance"), rows, note)


def taggers(source: RunSet) -> Table:
    """The scores of the POS and name taggers."""
    found = {
        name: Counts(*counts)
        for name, counts in source.json("taggers.json", "tagger scores").items()
        if isinstance(counts, list)
    }
    rows = [[name, f"{c.precision:.1f}", f"{c.recall:.1f}", f"{c.f1:.1f}", str(c)] for name, c in found.items()]
    columns = ("Task and corpus", "Precision", "Recall", "F1", "Counts")
    return Table("Taggers", "The tags that the corpus lacks", columns, rows)


def reader_checks(checks: Sequence[Mapping[str, Any]]) -> Table:
    """What the GloboQuotes reader found, beside the published figures. `checks` are as `corpus.json` stores them."""
    rows = []
    for check in checks:
        doubt = "" if check["outcome"] == MATCHES else check["assumption"]
        rows.append([check["quantity"], number(check["published"]), number(check["found"]), check["outcome"], doubt])
    columns = ("Quantity", "Published (cited)", "Found", "Outcome", "The reader assumes that")
    note = (
        "The reader was written without the files, and uses none of these figures. Those without a split are of the "
        "training set. A large mismatch leaves the verdicts on printed figures inconclusive."
    )
    return Table("Reader checks", "Whether GloboQuotes was read rightly", columns, rows, note)


def audit_table() -> Table:
    """What the thesis's printed numbers imply about each other."""
    rows = [[finding.claim, finding.arithmetic] for finding in audit.findings()]
    title = "The thesis's printed numbers against each other"
    return Table("Audit", title, ("Finding", "Arithmetic"), rows, audit.CAVEAT)
