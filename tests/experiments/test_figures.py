"""What each published figure draws, against the records that it is made from."""

import csv
import json
from collections import Counter

import numpy as np
import pytest

from experiments.runs import layout, plan
from experiments.runs.records import Job, Run
from experiments.tables import charts, on_folds, render
from experiments.tables.source import RunSet

ROOT = layout.published()
FOLDER = ROOT / "folhaquotes"
HISTOGRAMS = {
    name: dict(pairs) for name, pairs in json.loads((FOLDER / "corpus.json").read_text())["histograms"].items()
}
SEED = Run(FOLDER / "thesis/seed0")


@pytest.fixture(scope="module")
def drawn():
    """Each table that has a figure, by its label, with matplotlib's axes in the place of the SVG."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(charts, "_svg", lambda axes, title: axes)
        return {table.label: table for table in render.tables(RunSet(ROOT, "folhaquotes")) if table.figure}


def bars(table):
    return {round(bar.get_center()[0]): bar.get_height() for bar in table.figure.patches if bar.get_height()}


def test_every_figure_is_tested_here_and_shows_all_its_points(drawn):
    figures = {f"Figure {number}" for number in ("3.2", "3.3", "3.4", "3.5", "4.17", "4.19")}
    assert drawn.keys() <= figures | {"Gap", "Overview", "Funnel", "Learning curve", "Training size", "Reliability"}
    for label, table in drawn.items():
        axes = table.figure
        for limits, data in ((axes.get_xlim(), axes.dataLim.intervalx), (axes.get_ylim(), axes.dataLim.intervaly)):
            assert min(limits) <= min(data) and max(data) <= max(limits), label


@pytest.mark.parametrize(("number", "name", "width"), [("3.2", "document length", 100), ("3.3", "quotation length", 5)])
def test_lengths_are_drawn_and_listed_in_ranges_of_tokens(drawn, number, name, width):
    expected = Counter()
    for length, count in HISTOGRAMS[name].items():
        expected[length // width] += count
    table = drawn[f"Figure {number}"]
    assert bars(table) == expected
    for label, count in table.rows:
        low, _, high, unit = label.split()
        assert unit == "tokens"
        assert int(count) == sum(n for length, n in HISTOGRAMS[name].items() if int(low) <= length <= int(high))


def test_the_other_histograms_have_a_bar_for_each_value(drawn):
    assert bars(drawn["Figure 3.4"]) == HISTOGRAMS["author distance"]
    assert list(bars(drawn["Figure 3.5"]).values()) == list(HISTOGRAMS["mention type"].values())
    assert [text.get_text() for text in drawn["Figure 3.5"].figure.get_xticklabels()] == list(
        HISTOGRAMS["mention type"]
    )
    assert {place + 1: count for place, count in bars(drawn["Figure 4.19"]).items()} == HISTOGRAMS["bigram frequency"]


def test_figure_4_17_has_each_near_distance_and_loses_no_mention(drawn):
    counts = HISTOGRAMS["distance in candidates"]
    heights = bars(drawn["Figure 4.17"])
    assert heights == {steps: count for steps, count in counts.items() if abs(steps) <= 20}
    assert max(heights, key=heights.get) == 1
    _, *rows = csv.reader((FOLDER / "csv/figure-4.17.csv").read_text().splitlines())
    assert {int(label): int(count) for label, count in rows[1:-1] if count != "0"} == heights
    assert sum(int(count) for label, count in rows if label.startswith("-")) == 2061
    assert sum(int(count) for _, count in rows) == sum(counts.values())


def test_the_learning_curve_has_every_point(drawn):
    lines = {line.get_label(): line.get_xydata().tolist() for line in drawn["Learning curve"].figure.lines}
    tasks = ("quote", "mention", "attribution")
    assert lines == {task: [[point["round"], point[task]] for point in SEED.get("curve")] for task in tasks}


def test_the_funnel(drawn):
    axes = drawn["Funnel"].figure
    stages = [text.get_text().split(":")[0] for text in axes.texts]
    assert [bar.get_width() for bar in axes.patches] == [SEED.get("test", "tally", stage) for stage in stages]


def test_the_overview(drawn):
    ours, cited = drawn["Overview"].figure.lines
    counts = ("quote", "mention", "attribution", "pairs", "pairs, gold mentions")
    expected = [SEED.counts("test", count).f1 for count in counts]
    for system in ("sp-wis", "etl", "rules"):
        run = Run(FOLDER / system / "seed0")
        expected += [run.counts("test", count).f1 for count in ("pairs, gold mentions", "pairs")]
    assert list(ours.get_xdata()) == expected
    assert cited.get_xydata().tolist()[:5] == [[95.04, 0], [90.56, 1], [94.6, 2], [89.43, 3], [76.8, 5]]


def test_the_gap_draws_its_table_s_scores_and_intervals(drawn):
    table = drawn["Gap"]
    rows = [row for row in table.rows if row[2]]
    values = table.figure.lines[0].get_xdata()
    assert [f"{value:.1f}" for value in values] == [row[1].split()[0] for row in rows]
    segments = table.figure.collections[0].get_segments()
    assert [f"{low:.1f} to {high:.1f}" for (low, _), (high, _) in segments] == [row[2] for row in rows]
    seeds = [Run(FOLDER / f"thesis/seed{seed}").counts("test", "pairs").f1 for seed in range(5)]
    assert values[0] == pytest.approx(np.mean(seeds))


@pytest.mark.parametrize(
    ("label", "key"), [("Reliability", "reliability"), ("Reliability of names", "name reliability")]
)
def test_reliability_draws_the_records_bins(monkeypatch, label, key):
    monkeypatch.setattr(charts, "_svg", lambda axes, title: axes)
    source = RunSet(ROOT, "newsquotes-en")
    (table,) = [table for table in render.tables(source) if table.label == label]
    bins = sum(np.array(run.get("test", key)) for run in source.system("joint"))
    expected = [[100 * summed / count, 100 * right / count] for count, right, summed in bins if count]
    assert table.figure.lines[0].get_xydata() == pytest.approx(np.array(expected))
    assert [row[1:3] for row in table.rows if row[0] == "small"] == [[f"{x:.1f}", f"{y:.1f}"] for x, y in expected]


def test_the_curve_over_training_size(monkeypatch):
    folds = plan.folds(Job("folhaquotes", "thesis"))
    monkeypatch.setattr(plan, "training_sizes", lambda base: {0.5: folds[:1], 1.0: folds})
    monkeypatch.setattr(charts, "_svg", lambda axes, title: axes)
    _, sizes, _ = on_folds.tables(RunSet(ROOT, "folhaquotes"))
    counts = [Run(ROOT / job.folder).counts("validation", "pairs") for job in folds]
    expected = [[50, counts[0].f1], [100, sum(counts[1:], counts[0]).f1]]
    assert sizes.figure.lines[-1].get_xydata() == pytest.approx(np.array(expected))
