"""What the thesis does not report: the verdict on its claims, paired tests, ablations, the funnel and the audit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from experiments.runs import plan, uncertainty
from experiments.runs.uncertainty import Comparison
from experiments.tables import charts
from experiments.tables.numbered import by_product
from experiments.tables.source import SYSTEMS, Row, RunSet, f1s, paired, spread
from experiments.tables.table import Table
from experiments.thesis import audit, reported
from experiments.thesis.subtasks import FUNNEL
from quotex.scoring import Counts
from quotex.support.settings import TASKS

_SIGNIFICANT = 0.05
_PAIRED = "Differences in F1, with a 95% interval and a two-sided p from resampling documents."
VERIFIED = ("quote", "mention", "attribution", "pairs")


def _outcome(*comparisons: Comparison) -> str:
    if all(c.difference > 0 and c.p < _SIGNIFICANT for c in comparisons):
        return "holds"
    if any(c.difference < 0 and c.p < _SIGNIFICANT for c in comparisons):
        return "does not hold: the reverse is true"
    return "does not hold: no clear difference"


def verdict(source: RunSet) -> Table:
    ours = source.system("thesis")
    counted, formula = f1s(ours, "pairs"), [by_product(run).f1 for run in ours]
    headline = f"The whole system reaches F1 {reported.SYSTEM['thesis'].f1} on GloboQuotes"
    here = spread(counted) or f"{counted[0]:.1f}"
    evidence = f"Here it counts {here}, and the product formula gives {np.mean(formula):.1f}."
    status = "could not be tested" if source.corpus != "globoquotes" else "see table 5.11"
    rows = [
        [
            headline,
            status,
            f"{evidence} The headline itself equals that product, and cannot be a count (see the audit).",
        ]
    ]
    for system, name in list(SYSTEMS.items())[1:]:
        if theirs := source.system(system):
            fair, printed = (paired(ours, "pairs", theirs, count) for count in ("pairs", "pairs, gold mentions"))
            leader = name if fair.difference < 0 else "The network"
            evidence = f"{leader} scores higher, both with predicted mentions: {fair}."
            evidence += f" As the thesis compares them: {printed}."
            rows.append([f"The whole system beats {name}", _outcome(fair), evidence])
    if etl := source.system("etl"):
        rows.append(
            ["It finds quotations better than ETL", _outcome(gap := paired(ours, "spans", etl, "spans")), f"{gap}."]
        )
    sizes = source.json(f"{source.corpus}/corpus.json", "corpus statistics")
    found = sizes["test"]["quotations among candidates"]
    everything, spans = Counts(found, sizes["test"]["quotation candidates"] - found, 0).f1, f1s(ours, "spans")
    outcome = "holds" if min(spans) > everything else "does not hold"
    rows.append(
        [
            "It finds quotations better than accepting every candidate",
            outcome,
            f"F1 {np.mean(spans):.1f} against {everything:.1f}.",
        ]
    )
    rows += _ablation_claims(source)
    distances = dict(sizes["histograms"]["author distance"])
    covered = 100 * sum(distances.get(steps, 0) for steps in reported.DISTANCE_SHARES) / sum(distances.values())
    rows.append(
        [
            "Four distances cover over 98% of authors",
            "holds" if covered > 98 else "does not hold",
            f"{covered:.1f}% of training quotations.",
        ]
    )
    if source.corpus == "folhaquotes":
        rows.append(
            [
                "The candidate rules find 99.8% of quotations",
                "could not be tested",
                "The corpus's splits keep out quotations that lost their marks.",
            ]
        )
    note = (
        f"{_PAIRED} Our side is the mean over seeds. The baselines are reconstructions, "
        "and may be stronger or weaker than the originals."
    )
    return Table("Verdict", f"The thesis's claims, on {source.title}", ("Claim", "Outcome", "Evidence"), rows, note)


def _ablation_claims(source: RunSet) -> Iterator[Row]:
    full = source.runs([replace(source.main, seed=0)])
    runs = {job.variant: source.runs([job]) for job in plan.ablations(source.main).values()}
    claims = {
        "Multitask learning helps": {task: f"{task}-alone" for task in TASKS},
        "Pretrained vectors help": {"pairs": "no-pretraining"},
        "The bigram feature helps": {"mention": "no-bigrams"},
    }
    for claim, rivals in claims.items():
        if full and all(runs[f"ablation-{name}"] for name in rivals.values()):
            gaps = {
                count: paired(full, count, runs[f"ablation-{name}"], count, "dev") for count, name in rivals.items()
            }
            evidence = "; ".join(f"{count} {gap}" for count, gap in gaps.items())
            yield [claim, _outcome(*gaps.values()), f"On dev, one run each: {evidence}."]


def overview(source: RunSet) -> Table:
    ours = source.system("thesis")
    entries = {
        "Quotations": (ours, "quote", reported.QUOTE_TEST["thesis"].f1),
        "Mentions": (ours, "mention", reported.MENTION_TEST.f1),
        "Attribution (accuracy)": (ours, "attribution", reported.ATTRIBUTION["test"]),
        "Whole system, counted": (ours, "pairs", reported.SYSTEM["thesis"].f1),
        "Whole system, gold mentions": (ours, "pairs, gold mentions", None),
    }
    for system, name in list(SYSTEMS.items())[1:]:
        entries[f"{name}, gold mentions"] = (source.system(system), "pairs, gold mentions", reported.SYSTEM[system].f1)
        entries[f"{name}, predicted mentions"] = (source.system(system), "pairs", None)
    points = {
        label: (f1s(runs, count)[0], *uncertainty.interval([runs[0].rows("test", count)], "f1"), cited)
        for label, (runs, count, cited) in entries.items()
        if runs
    }
    note = "Reported figures are on GloboQuotes. The numbers are in tables 5.4, 5.7, 5.10 and 5.11."
    return Table(
        "Overview",
        f"Test F1, reported and obtained on {source.title}",
        (),
        [],
        note,
        charts.intervals(points, "Test F1"),
    )


def comparisons(source: RunSet) -> Table:
    ours, counts = (
        source.system("thesis"),
        {"spans": "Quotations", "pairs": "Pairs, predicted mentions", "pairs, gold mentions": "Pairs, gold mentions"},
    )
    rows = [
        [name, *(str(paired(ours, count, theirs, count)) for count in counts)]
        for system, name in list(SYSTEMS.items())[1:]
        if (theirs := source.system(system))
    ]
    note = f"{_PAIRED} The network's mean over seeds, less the baseline: below zero, the baseline is better."
    return Table(
        "Paired tests",
        f"The network against each baseline, on the test split of {source.title}",
        ("Baseline", *counts.values()),
        rows,
        note,
    )


def ablations(source: RunSet) -> Table:
    base = replace(source.main, seed=0)
    full, seeds = source.runs([base]), source.system("thesis")
    rows = [
        ["As in the thesis, seed 0", *(f"{run.counts('dev', c).f1:.1f} [{run.counts('dev', c)}]" for c in VERIFIED)]
        for run in full
    ]
    rows.append(["Over seeds", *(spread(f1s(seeds, count, "dev")) for count in VERIFIED)])
    for title, job in plan.ablations(base).items():
        runs, trained = source.runs([job]), job.changes.get("training.tasks", VERIFIED)
        cells = [
            f"{f1s(runs, count, 'dev')[0]:.1f} [{runs[0].counts('dev', count)}]; "
            f"{paired(runs, count, full, count, 'dev')}"
            if runs and full and count in trained
            else ""
            if runs
            else "not run"
            for count in VERIFIED
        ]
        rows.append([title, *cells])
    note = (
        "One run each. These documents also chose each run's checkpoint, so all scores are high. "
        f"{_PAIRED} Hold a difference against the spread over seeds too."
    )
    columns = ("Run", "Quotation F1", "Mention F1", "Attribution accuracy", "Whole-system F1")
    return Table("Ablations", f"On the dev split of {source.title}", columns, rows, note)


def funnel(source: RunSet) -> Table:
    left = {stage: source.system("thesis")[0].get("test", "tally", stage) for stage in FUNNEL}
    counts = list(left.values())
    rows = [
        [stage, str(count), str(before - count)]
        for (stage, count), before in zip(left.items(), counts[:1] + counts, strict=False)
    ]
    title = f"Where gold quotations are lost, on the test split of {source.title}"
    return Table(
        "Funnel", title, ("Stage", "Left", "Lost here"), rows, figure=charts.bars(left, "Gold quotations left")
    )


def learning_curve(source: RunSet) -> Table:
    curve = source.system("thesis")[0].get("curve")
    chart = charts.lines(
        {task: [(point["round"], point[task]) for point in curve] for task in TASKS}, "round", "dev score", 60
    )
    best = max(curve, key=lambda point: point["score"])
    note = f"F1, or accuracy for attribution. The weights of round {best['round']} were kept."
    return Table("Learning curve", f"Seed {source.seed}, on the dev split of {source.title}", (), [], note, chart)


def tolerances(source: RunSet) -> dict[str, tuple[float, float]]:
    """The mean of each verified score over the published seeds, and how far from it a new run may lie."""
    scores = {count: f1s(source.system("thesis"), count) for count in VERIFIED}
    return {
        count: (float(np.mean(values)), max(3 * float(np.std(values, ddof=1)), 1.0)) for count, values in scores.items()
    }


def tolerance_table(source: RunSet) -> Table:
    rows = [[count, f"{mean:.1f}", f"±{width:.1f}"] for count, (mean, width) in tolerances(source).items()]
    note = "Three standard deviations of the published seeds, and at least one point."
    return Table(
        "Tolerances",
        f"What `make verify` accepts, on the test split of {source.title}",
        ("Test F1", "Mean", "Tolerance"),
        rows,
        note,
    )


def taggers(source: RunSet) -> Table:
    found = {
        name: Counts(*counts)
        for name, counts in source.json("taggers.json", "tagger scores").items()
        if isinstance(counts, list)
    }
    rows = [[name, f"{c.precision:.1f}", f"{c.recall:.1f}", f"{c.f1:.1f}", str(c)] for name, c in found.items()]
    return Table(
        "Taggers", "The tags that the corpus lacks", ("Task and corpus", "Precision", "Recall", "F1", "Counts"), rows
    )


def audit_table() -> Table:
    rows = [[finding.claim, finding.arithmetic] for finding in audit.findings()]
    return Table(
        "Audit", "The thesis's printed numbers against each other", ("Finding", "Arithmetic"), rows, audit.CAVEAT
    )
