"""Tables of the joint model, beside the other systems."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from experiments.runs import uncertainty
from experiments.runs.data import CONTENT_CORPORA, THESIS_CORPUS
from experiments.runs.records import Run
from experiments.tables import joint_speakers
from experiments.tables.source import SYSTEMS, Row, RunSet, f1s, paired, span
from experiments.tables.table import Table
from quotex import corpora, scoring
from quotex.corpora.records import KINDS, read_records
from quotex.document import Document

COLUMNS = ("Measure", "System", "Precision", "Recall", "Score", "95% interval", "Each seed", "Counts of each seed")
_EXACT = "A pair needs the exact span and the exact author span."
_FICTION = "litbank"
_RECALL_ONLY = "quotrees"
_OUTSIDE = CONTENT_CORPORA["en"]
_NOTES = {
    THESIS_CORPUS: f"{_EXACT} The joint model reads the words without their tags.",
    _OUTSIDE: (
        "An outside test: the model follows other rules than this corpus, which marks fewer direct quotations and more "
        "indirect ones. Direct quotations are the text between double marks inside labelled content. "
        "An author is right if it overlaps the source."
    ),
    _FICTION: "Fiction, which the model never trained on. An author is right if it overlaps a mention of the speaker.",
    _RECALL_ONLY: (
        "Only recall means anything, since many quotations are unlabelled. Its spans follow other conventions, "
        "so overlap is counted too. It shares text with the pretraining corpus Floresta."
    ),
}
_MEASURES = {
    _FICTION: ["direct spans", "direct pairs by entity", "names in the speaker's chain"],
    _RECALL_ONLY: [f"{kind} pairs{how}" for kind in KINDS for how in ("", ", overlapping")],
    _OUTSIDE: ["direct spans", "direct pairs"],
}
_USUAL = [f"{kind} {what}" for kind in KINDS for what in ("spans", "pairs", "pairs by entity")]
_RIVALS = ("joint-large", "textacy")


def tables(source: RunSet) -> Iterator[Table]:
    """The joint models' tables on one corpus."""
    yield from joint_speakers.tables(source)
    systems = ["joint", *filter(source.has, _RIVALS)]
    # Labels that have every name are scored on them above. The others have only this older measure of names.
    usual = _USUAL if corpora.get(source.corpus).has_names else [*_USUAL, "names"]
    rows = []
    for count in _MEASURES.get(source.corpus, usual):
        rows += [_row(source, count, system) for system in systems]
        rows += _agreement(source, count)
    note = (
        f"{_NOTES.get(source.corpus, _EXACT)} Scores are means over seeds: F1, except that names are the share right "
        "(counted as right/wrong/unnamed). The interval resamples documents."
    )
    yield Table("Joint model", f"On the test split of {source.title}", COLUMNS, rows, note)
    if comparisons := list(_comparisons(source)):
        note = (
            "Means over seeds, each system with predicted mentions. "
            "The difference has a 95% interval and a two-sided p from resampling documents."
        )
        columns = ("Against", "Measure", "Joint F1", "Their F1", "Their counts", "Difference")
        yield Table("Joint against the others", f"On the test split of {source.title}", columns, comparisons, note)
    if corpora.get(source.corpus).own_rules:
        note = "Pieces with the right span and author, by tenths of `confidence` (calibrated on dev), over all seeds."
        yield joint_speakers.reliability("Reliability", source, {"small": source.system("joint")}, "reliability", note)


def headline(source: RunSet, count: str) -> str:
    """The mean test score of the small model's seeds."""
    return f"{_values(source, source.system('joint'), count).mean():.1f}"


def _measure(source: RunSet, count: str) -> str:
    if count.startswith("names"):
        return "share"
    return "recall" if source.corpus == _RECALL_ONLY else "f1"


def _values(source: RunSet, runs: Sequence[Run], count: str, measure: str | None = None) -> np.ndarray:
    totals = np.array([run.rows("test", count).sum(axis=0) for run in runs])
    return uncertainty.score(totals, measure or _measure(source, count))


def _row(source: RunSet, count: str, system: str) -> Row:
    runs = source.system(system)
    measure = _measure(source, count)
    rates = [f"{_values(source, runs, count, rate).mean():.1f}" for rate in ("precision", "recall")]
    values = _values(source, runs, count)
    return [
        count,
        system,
        *(rates if measure == "f1" else ["", ""]),
        f"{values.mean():.1f}",
        span(*uncertainty.interval([run.rows("test", count) for run in runs], measure)),
        ", ".join(f"{value:.1f}" for value in values),
        ", ".join(str(run.counts("test", count)) for run in runs),
    ]


def _agreement(source: RunSet, count: str) -> list[Row]:
    """Both passes are the same language model, so this is consistency, and not truth."""
    path = corpora.label_file(f"{source.corpus}-second-pass")
    if not path.exists() or not count.endswith("pairs"):
        return []
    second = read_records(path)
    again = {record.id for record in second}
    first = [record for record in _labels(source.corpus) if record.id in again]
    found = scoring.total(scoring.count_pairs(*pair, count.split()[0]) for pair in scoring.aligned(first, second))
    scores = [f"{score:.1f}" for score in (found.precision, found.recall, found.f1)]
    return [[count, f"second labelling pass, {len(second)} documents", *scores, "", "", str(found)]]


@cache
def _labels(corpus: str) -> list[Document]:
    return corpora.labels(corpus)


def _comparisons(source: RunSet) -> Iterator[Row]:
    ours = source.system("joint")

    def row(name: str, count: str, theirs: Sequence[Run], their_count: str) -> Row:
        return [
            name,
            count,
            f"{np.mean(f1s(ours, count)):.1f}",
            f"{np.mean(f1s(theirs, their_count)):.1f}",
            ", ".join(str(run.counts("test", their_count)) for run in theirs),
            str(paired(ours, count, theirs, their_count)),
        ]

    for system in filter(source.has, SYSTEMS):
        if theirs := replace(source, seed=0).system(system):
            yield row(system, "direct pairs, by first token", theirs, "pairs")
    if source.has("textacy"):
        yield row("textacy", "direct pairs", source.system("textacy"), "direct pairs")
    if source.has("joint-large"):
        for kind in KINDS:
            yield row("joint-large", f"{kind} named", source.system("joint-large"), f"{kind} named")


def _other_corpora(root: Path) -> Table:
    def cell(source: RunSet, count: str) -> str:
        counts = source.system("joint")[0].counts("test", count)
        size = counts.tp + counts.fn + (counts.fp if count == "names" else 0)
        return f"{headline(source, count)} (n = {size:,})"

    rows = []
    for corpus in (CONTENT_CORPORA["pt"], THESIS_CORPUS, _OUTSIDE):
        source = RunSet(root, corpus)
        counts = ["direct pairs", "indirect pairs", "names"] if corpora.get(corpus).own_rules else ["direct pairs"]
        cells = [cell(source, count) for count in counts]
        rows.append([f"[{source.title}](../results/{corpus}/tables.md)", *cells, *[""] * (3 - len(cells))])
    textacy = np.mean(f1s(RunSet(root, _OUTSIDE).system("textacy"), "direct pairs"))
    rows.append(["textacy on PolNeAR, same scorer", f"{textacy:.1f}", "", ""])
    return Table("", "", ("Test split", "Direct pairs, F1", "Indirect pairs, F1", "Names right, %"), rows)


BLOCKS: dict[str, Callable[[Path], Table | str]] = {
    "joint": _other_corpora,
    "names": joint_speakers.headline,
    "missed bars": joint_speakers.missed_bars,
    "sure names": joint_speakers.sure_names,
}
