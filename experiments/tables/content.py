"""The table of content spans, scored as QSample scores them."""

import numpy as np

from experiments.runs import data, uncertainty
from experiments.runs.records import Run
from experiments.tables.source import RunSet
from experiments.tables.table import Table
from experiments.thesis import audit, reported
from quotex.scoring.content import TYPES

SYSTEMS = ("qsample-greedy", "qsample-semimarkov", "qsample-crf")
_CITED = {data.CONTENT_CORPORA["en"]: reported.POLNEAR_CONTENT}


def tables(source: RunSet) -> list[Table]:
    """The scores and times of QSample's detectors, or nothing if none has run on the corpus."""
    if not any(source.has(name) for name in SYSTEMS):
        return []
    found_runs = {name: source.system(name) for name in (*SYSTEMS, "joint") if source.has(name)}
    systems = {name: runs for name, runs in found_runs.items() if runs}
    rows = []
    for name, runs in systems.items():
        for kind in ("all", *TYPES):
            strict, partial = (
                np.mean([scores(run, how, kind) for run in runs], axis=0) for how in ("strict", "partial")
            )
            precision, recall = (
                runs[0].counts("test", f"content strict {side} {kind}") for side in ("precision", "recall")
            )
            counts = (
                f"{precision.tp} of {precision.tp + precision.fp} found; {recall.tp} of {recall.tp + recall.fn} gold"
            )
            rows.append([name, kind, *(f"{value:.1f}" for value in (*strict, *partial)), counts])
    for name, f1 in _CITED.get(source.corpus, {}).items():
        rows.append([f"{name} (cited; scored another way)", "all", "", "", str(f1), "", "", "", ""])
    columns = (
        "System",
        "Spans",
        "Strict P",
        "Strict R",
        "Strict F1",
        "Partial P",
        "Partial R",
        "Partial F1",
        "Strict counts",
    )
    note = (
        "Spans include their marks, and speakers are not scored. `joint` is the mean over seeds, "
        "with the counts of seed 0."
    )
    found = [Table("Content spans", f"QSample's detectors on the test split of {source.title}", columns, rows, note)]
    timed = [
        [
            name,
            *(f"{runs[0].get(what):.0f}" for what in ("training seconds", "prediction seconds")),
            _against(runs, systems.get(SYSTEMS[1], []), name),
        ]
        for name, runs in systems.items()
        if name != "joint"
    ]
    note = "Processor seconds on one core, after parsing; training includes the stages that the three share."
    headings = ("System", "Training, s", "Prediction, s", "Semi-Markov's strict F1 less this one's")
    return [*found, Table("Content times", f"QSample's detectors on {source.title}", headings, timed, note)]


def scores(run: Run, how: str, kind: str) -> tuple[float, float, float]:
    """Precision, recall and F1 on one kind of span. `how` is "strict" or "partial"."""
    precision = run.counts("test", f"content {how} precision {kind}").precision
    recall = run.counts("test", f"content {how} recall {kind}").recall
    return precision, recall, audit.harmonic(precision, recall)


def _against(runs: list[Run], semimarkov: list[Run], name: str) -> str:
    def rows(run: Run) -> np.ndarray:
        missed = run.rows("test", "content strict recall all") * (0, 0, 1)
        return run.rows("test", "content strict precision all") + missed

    return str(uncertainty.compare([rows(semimarkov[0])], [rows(runs[0])])) if semimarkov and name != SYSTEMS[1] else ""
