"""Tables of who spoke: names, their confidence, types, roles, affiliations and gender, and the bars that were set."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from experiments.runs import uncertainty
from experiments.runs.records import Run
from experiments.tables import charts
from experiments.tables.source import Row, RunSet, span
from experiments.tables.table import Table
from quotex import corpora

MODELS = {"joint": "small", "joint-large": "large"}
_TOP_TENTH = 9
_WRONG_AMONG_SURE = 0.05


class Measure(NamedTuple):
    title: str
    counted: str  # the name of its counts in a record
    kind: str  # as `uncertainty.score` takes it
    is_error: bool = False  # whether the score is what `kind` leaves of 100


_DIRECT = Measure("Named F1, direct", "direct named", "f1")
_INDIRECT = Measure("Named F1, indirect", "indirect named", "f1")
_WRONG = Measure("Wrong names, %", "given names", "precision", is_error=True)
_FULL = Measure("Full names, %", "full names", "share")
_TYPES = Measure("Types right, %", "types", "share")
_ATTRIBUTES = {
    (count, kind): Measure(f"{count.capitalize()}, {kind}", count, kind)
    for count in ("role", "affiliation", "gender")
    for kind in ("precision", "recall")
}
_HEADLINE = (_DIRECT, _INDIRECT, _WRONG, _FULL, _TYPES)
# What was asked of each model before it was trained, in English and in Portuguese.
_BARS = {
    ("joint", _DIRECT): {"en": 85, "pt": 77},
    ("joint", _INDIRECT): {"en": 73, "pt": 73},
    ("joint", _WRONG): {"en": 7, "pt": 10},
    ("joint-large", _DIRECT): {"en": 88, "pt": 81},
    ("joint-large", _INDIRECT): {"en": 81, "pt": 78},
    ("joint-large", _WRONG): {"en": 6, "pt": 8},
    **{(system, _FULL): {"en": 85, "pt": 82} for system in MODELS},
    **{(system, _TYPES): {"en": 90, "pt": 90} for system in MODELS},
    **{(system, _ATTRIBUTES["gender", "precision"]): {"en": 95, "pt": 95} for system in MODELS},
    **{(system, _ATTRIBUTES["gender", "recall"]): {"en": 60, "pt": 60} for system in MODELS},
}


def tables(source: RunSet) -> Iterator[Table]:
    """Nothing, unless the corpus's labels say who each speaker is."""
    corpus = corpora.get(source.corpus)
    if not (corpus.has_names or corpus.overlay):
        return
    measures = [*_HEADLINE, *_ATTRIBUTES.values()]
    if not corpus.own_rules:  # an exact span under other rules says nothing about the name
        measures = measures[2:]
    rows = [_row(source, system, measure) for measure in measures for system in MODELS if source.has(system)]
    note = (
        "Speakers are model-labelled. Scores are means over seeds, at each model's own name threshold, and "
        "docs/formats.md defines them. Counts are TP/FP/FN; for a share they are right/wrong/not given."
    )
    columns = ("Measure", "Model", "Score", "95% interval", "Each seed", "Counts of each seed", "Bar")
    yield Table("Joint model on speakers", f"On the test split of {source.title}", columns, rows, note)
    series = {name: source.system(system) for system, name in MODELS.items() if source.has(system)}
    note = "Names given on found pieces, by tenths of `name_confidence`, over all seeds. It was calibrated on dev."
    yield reliability("Reliability of names", source, series, "name reliability", note)


def reliability(label: str, source: RunSet, series: dict[str, list[Run]], key: str, note: str) -> Table:
    """How often what was given with each tenth of confidence was right, for each model's runs."""
    rows = []
    lines: dict[str, list[charts.Point]] = {}
    for name, runs in series.items():
        lines[name] = []
        for count, right, summed in _bins(runs, key):
            if count:
                lines[name].append((100 * summed / count, 100 * right / count))
                rows.append([name, *(f"{value:.1f}" for value in lines[name][-1]), f"{right:.0f} of {count:.0f}"])
    chart = charts.lines(lines | {"perfectly calibrated": [(0, 0), (100, 100)]}, "confidence, %", "right, %")
    columns = ("Model", "Mean confidence", "Right, %", "Counts")
    return Table(label, f"Confidence on the test split of {source.title}", columns, rows, note, chart)


def headline(root: Path) -> Table:
    """The README's table of names."""
    rows = []
    for source in _named_corpora(root):
        for system, name in MODELS.items():
            runs = source.system(system)
            cells = [f"{_values(runs, measure).mean():.1f} (n = {_size(runs, measure):,})" for measure in _HEADLINE]
            rows.append([f"[{source.title}](results/{source.corpus}/tables.md)", name, *cells])
    return Table("", "", ("Test split", "Model", *(measure.title for measure in _HEADLINE)), rows)


def missed_bars(root: Path) -> str:
    """A list of the bars that the published runs miss."""
    lines = []
    for source in _named_corpora(root):
        for system, measure in sorted(_BARS, key=lambda bar: bar[0]):
            verdict = _against_bar(source, system, measure)
            if verdict.endswith("missed"):
                score = _values(source.system(system), measure).mean()
                bar = verdict.partition(":")[0]
                lines.append(f"- {source.title}, {MODELS[system]} model. {measure.title}: {score:.1f} ({bar}).")
    return "\n".join(lines) or "None is missed."


def sure_names(root: Path) -> Table:
    """How many names have a confidence of 0.9 or more, and how many of those are wrong."""
    rows = []
    for source in _named_corpora(root):
        for system, name in MODELS.items():
            bins = _bins(source.system(system), "name reliability")
            given = int(bins[:, 0].sum())
            sure = int(bins[_TOP_TENTH, 0])
            wrong = sure - int(bins[_TOP_TENTH, 1])
            shares = [
                f"{100 * sure / given:.1f}% ({sure} of {given})",
                f"{100 * wrong / sure:.1f}% ({wrong} of {sure})",
            ]
            is_met = 2 * sure >= given and wrong <= _WRONG_AMONG_SURE * sure
            rows.append([source.title, name, *shares, "met" if is_met else "missed"])
    return Table("", "", ("Test split", "Model", "Names at 0.9 and above, all seeds", "Of those, wrong", "Bar"), rows)


def _named_corpora(root: Path) -> list[RunSet]:
    return [RunSet(root, corpus.name) for corpus in corpora.CORPORA.values() if corpus.has_names]


def _bins(runs: Sequence[Run], key: str) -> np.ndarray:
    return np.sum([run.get("test", key) for run in runs], axis=0)


def _values(runs: Sequence[Run], measure: Measure) -> np.ndarray:
    totals = np.array([run.rows("test", measure.counted).sum(axis=0) for run in runs])
    values = uncertainty.score(totals, measure.kind)
    return 100 - values if measure.is_error else values


def _size(runs: Sequence[Run], measure: Measure) -> int:
    """The labelled pieces for an F1, and otherwise the mean number scored."""
    counts = [run.counts("test", measure.counted) for run in runs]
    return round(float(np.mean([own.tp + own.fn + (0 if measure.kind == "f1" else own.fp) for own in counts])))


def _row(source: RunSet, system: str, measure: Measure) -> Row:
    runs = source.system(system)
    values = _values(runs, measure)
    low, high = uncertainty.interval([run.rows("test", measure.counted) for run in runs], measure.kind)
    return [
        measure.title,
        MODELS[system],
        f"{values.mean():.1f}",
        span(100 - high, 100 - low) if measure.is_error else span(low, high),
        ", ".join(f"{value:.1f}" for value in values),
        ", ".join(str(run.counts("test", measure.counted)) for run in runs),
        _against_bar(source, system, measure),
    ]


def _against_bar(source: RunSet, system: str, measure: Measure) -> str:
    corpus = corpora.get(source.corpus)
    bar = _BARS.get((system, measure), {}).get(corpus.language)
    if bar is None or not corpus.has_names:
        return ""
    score = _values(source.system(system), measure).mean()
    is_met = score <= bar if measure.is_error else score >= bar
    return f"{'at most' if measure.is_error else 'at least'} {bar}: {'met' if is_met else 'missed'}"
