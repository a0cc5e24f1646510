"""Tables of the joint model, beside the other systems."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from experiments.runs import uncertainty
from experiments.runs.records import Run
from experiments.tables import charts
from experiments.tables.source import SYSTEMS, Row, RunSet, f1s, paired, span
from experiments.tables.table import Table
from quotex import scoring
from quotex.corpora import LABELS
from quotex.corpora.records import KINDS, read_records
from quotex.scoring import Counts

COLUMNS = ("Measure", "System", "Precision", "Recall", "Score", "95% interval", "Each seed", "Counts of each seed")
_NOTES = {
    "webquotes": "A pair needs the exact span and the exact author span.",
    "folhaquotes": (
        "A pair needs the exact span and the exact author span. The joint model reads the words without their tags."
    ),
    "polnear": (
        "Direct quotations are the text between double marks inside labelled content. "
        "An author is right if it overlaps the source."
    ),
    "litbank": (
        "Fiction, which the model never trained on. An author is right if it overlaps any mention of the speaker."
    ),
    "quotrees": (
        "Only recall means anything, since many quotations are unlabelled. Its spans follow other conventions, "
        "so overlap is counted too. It shares text with the pretraining corpus Floresta."
    ),
    "sample": "Invented text: a smoke test, and no measure of anything.",
    "globoquotes": "A pair needs the exact span and the exact author span.",
}
_MEASURES = {
    "litbank": ["direct spans", "direct pairs by entity", "names in the speaker's chain"],
    "quotrees": [f"{kind} pairs{how}" for kind in KINDS for how in ("", ", overlapping")],
    "polnear": [f"{kind} {what}" for kind in KINDS for what in ("spans", "pairs")],
}
_USUAL = [*(f"{kind} {what}" for kind in KINDS for what in ("spans", "pairs", "pairs by entity")), "names"]
_RIVALS = {"webquotes": "teacher", "folhaquotes": "teacher", "polnear": "textacy"}
_MENTORED = ("polnear", "litbank")


def tables(source: RunSet) -> Iterator[Table]:
    ours = source.system("joint")
    rivals = source.system(_RIVALS[source.corpus]) if source.corpus in _RIVALS else []
    rows = []
    for measure in _MEASURES.get(source.corpus, _USUAL):
        rows.append(_row(source, measure, "joint", ours))
        if mentors := _mentors(source):
            rows.append(_row(source, measure, "mentor", mentors))
        if rivals and (source.corpus != "polnear" or measure.startswith("direct")):
            rows.append(_row(source, measure, _RIVALS[source.corpus], rivals))
        rows += _agreement(source, measure)
    note = (
        f"{_NOTES[source.corpus]} Scores are means over seeds: F1, except that names are the share right (counted as "
        "right/wrong/unnamed). The interval resamples documents."
    )
    if _mentors(source):
        note += " The mentors are the wider, slower networks that the joint model learned from."
    yield Table("Joint model", f"On the test split of {source.title}", COLUMNS, rows, note)
    if source.corpus in _RIVALS:
        yield _against(source, ours, rivals)
        yield _reliability(source, ours)


def headline(source: RunSet, count: str) -> str:
    runs = source.system("joint")
    values = [float(uncertainty.score(run.rows("test", count).sum(axis=0), _measure(source, count))) for run in runs]
    return f"{np.mean(values):.1f}"


def _mentors(source: RunSet) -> list[Run]:
    return source.system("mentor") if source.corpus in _MENTORED else []


def _measure(source: RunSet, count: str) -> str:
    return "share" if count.startswith("names") else "recall" if source.corpus == "quotrees" else "f1"


def _row(source: RunSet, count: str, system: str, runs: Sequence[Run]) -> Row:
    rows, measure = [run.rows("test", count) for run in runs], _measure(source, count)
    totals = np.array([part.sum(axis=0) for part in rows])
    rates = [f"{uncertainty.score(totals, m).mean():.1f}" if measure == "f1" else "" for m in ("precision", "recall")]
    values = uncertainty.score(totals, measure)
    each = [", ".join(f"{value:.1f}" for value in values), ", ".join(str(run.counts("test", count)) for run in runs)]
    return [count, system, *rates, f"{values.mean():.1f}", span(*uncertainty.interval(rows, measure)), *each]


def _agreement(source: RunSet, count: str) -> list[Row]:
    """Both passes are the same language model, so this is consistency, and not truth."""
    second = LABELS / f"{source.corpus}-second-pass.jsonl"
    if not second.exists() or not count.endswith("pairs"):
        return []
    first = [record for record in read_records(LABELS / f"{source.corpus}.jsonl") if record.split == "test"]
    found: Counts = scoring.total(
        scoring.count_pairs(*pair, count.split()[0]) for pair in scoring.aligned(first, read_records(second))
    )
    return [
        [
            count,
            "second labelling pass",
            f"{found.precision:.1f}",
            f"{found.recall:.1f}",
            f"{found.f1:.1f}",
            "",
            "",
            str(found),
        ]
    ]


def _against(source: RunSet, ours: Sequence[Run], rivals: Sequence[Run]) -> Table:
    def row(name: str, count: str, theirs: Sequence[Run], their_count: str) -> Row:
        means = (f"{np.mean(f1s(runs, c)):.1f}" for runs, c in ((ours, count), (theirs, their_count)))
        return [
            name,
            count,
            *means,
            ", ".join(str(run.counts("test", their_count)) for run in theirs),
            str(paired(ours, count, theirs, their_count)),
        ]

    rows = []
    if source.corpus != "polnear":
        for system in SYSTEMS:
            if theirs := replace(source, seed=0).system(system):
                rows.append(row(system, "direct pairs, by first token", theirs, "pairs"))
    kinds = KINDS[:1] if source.corpus == "polnear" else KINDS
    rows += [row(_RIVALS[source.corpus], f"{kind} pairs", rivals, f"{kind} pairs") for kind in kinds if rivals]
    if mentors := _mentors(source):
        rows += [row("mentor", f"{kind} pairs", mentors, f"{kind} pairs") for kind in KINDS]
    note = (
        "Means over seeds, each system with predicted mentions. "
        "The difference has a 95% interval and a two-sided p from resampling documents."
    )
    columns = ("Against", "Measure", "Joint F1", "Their F1", "Their counts", "Difference")
    return Table("Joint against the others", f"On the test split of {source.title}", columns, rows, note)


def _reliability(source: RunSet, ours: Sequence[Run]) -> Table:
    bins = [row for row in np.sum([run.get("test", "reliability") for run in ours], axis=0) if row[0]]
    points = [(100 * summed / count, 100 * right / count) for count, right, summed in bins]
    rows = [[f"{x:.1f}", f"{y:.1f}", f"{row[1]:.0f} of {row[0]:.0f}"] for (x, y), row in zip(points, bins, strict=True)]
    chart = charts.lines(
        {"obtained": points, "perfectly calibrated": [(0, 0), (100, 100)]}, "confidence, %", "right, %"
    )
    note = (
        "Pieces with the right span and author, by tenths of confidence, over all seeds. "
        "Confidence was calibrated on dev."
    )
    return Table(
        "Reliability",
        f"Confidence on the test split of {source.title}",
        ("Mean confidence", "Right, %", "Counts"),
        rows,
        note,
        chart,
    )
