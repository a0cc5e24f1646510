"""The counts by kind, the gap's steps, and the rules of the verdicts."""

import shutil

import numpy as np
import pytest

from experiments.runs import grids, layout, plan
from experiments.runs.records import Job, Run
from experiments.runs.uncertainty import Comparison
from experiments.tables import gap, on_folds, verdicts
from experiments.tables.numbered import by_product
from experiments.tables.source import RunSet
from experiments.tables.verdicts import CONTRADICTED, INCONCLUSIVE, SUPPORTED
from experiments.thesis import breakdown
from quotex.document import Document, Span
from quotex.scoring import Counts
from quotex.text import candidates

BASE = Job("folhaquotes", "thesis")
SENTENCE = Span(1, 3)
FRAGMENT = Span(10, 11)
RUI = 5
HE = 7
TEXT = Document(
    "d",
    words=('"', "Não", "vou", '"', "disse", "Rui", ".", "Ele", "achou", "'", "ruim", "'", "o", "plano"),
    pos=('"', "ADV", "V", '"', "V", "NPROP", ".", "PROPESS", "V", "'", "ADJ", "'", "ART", "N"),
    names=("O",) * 14,
)
GOLD = candidates.with_heads(TEXT, {SENTENCE: RUI, FRAGMENT: HE}, [RUI, HE])
PREDICTED = candidates.with_heads(TEXT, {SENTENCE: HE}, [HE, 12])
HELPED = candidates.with_heads(TEXT, {SENTENCE: RUI}, [RUI, HE])


def test_counts_by_kind_of_quotation():
    counts = breakdown.by_quotation(GOLD, PREDICTED, HELPED)
    assert counts["spans: whole sentences"] == counts["spans: after a double mark"] == Counts(1, 0, 0)
    assert counts["spans: fragments"] == counts["spans: after a single mark"] == Counts(0, 0, 1)
    assert counts["pairs: whole sentences"] == counts["found pairs: all"] == Counts(0, 1, 1)
    assert counts["pairs, gold mentions: all"] == Counts(1, 0, 1)
    assert counts["found pairs, gold mentions: all"] == Counts(1, 0, 0)


def test_counts_by_kind_of_mention_take_a_name_that_the_tagger_missed_for_a_name():
    counts = breakdown.by_mention(GOLD, PREDICTED, [RUI, HE, 12])
    assert counts["mentions: named"] == Counts(0, 0, 1)
    assert counts["mentions: pronominal"] == Counts(1, 0, 0)
    assert counts["mentions: nominal"] == Counts(0, 1, 0)
    assert counts["pairs by author: named"] == Counts(0, 1, 1)


def test_counts_by_distance():
    counts = breakdown.by_distance(GOLD, PREDICTED, HELPED)
    assert counts["pairs by distance: +1"] == Counts(0, 1, 1)
    assert counts["pairs by distance, gold mentions: +1"] == Counts(1, 0, 0)
    assert counts["pairs by distance: -1"] == Counts(0, 0, 1)


def test_the_gap_s_formula_is_the_audit_s():
    run = Run(layout.published() / BASE.folder)
    assert gap.product_f1([run]).mean == pytest.approx(by_product(run).f1)


@pytest.mark.parametrize(
    ("intervals", "expected"),
    [
        ([(1, 5)], SUPPORTED),
        ([(-1, 5)], INCONCLUSIVE),
        ([(-5, 0)], INCONCLUSIVE),
        ([(-5, -1)], CONTRADICTED),
        ([(1, 5), (-1, 5)], INCONCLUSIVE),
        ([(1, 5), (-5, -1)], CONTRADICTED),
    ],
)
def test_an_interval_across_zero_decides_nothing(intervals, expected):
    assert verdicts.outcome([Comparison((low + high) / 2, low, high, 0.5) for low, high in intervals]) == expected


def test_a_gain_that_few_folds_show_is_inconclusive():
    gain = Comparison(3, 1, 5, 0.01)
    assert verdicts.outcome_on_folds(gain, [4, 4, 4, 4, -1]) == SUPPORTED
    assert verdicts.outcome_on_folds(gain, [9, 4, 4, -1, -1]) == INCONCLUSIVE


@pytest.mark.parametrize(
    ("seeds", "high", "expected"),
    [
        ([88, 90], 93, SUPPORTED),
        ([84, 86], 91, INCONCLUSIVE),
        ([70, 90], 85, INCONCLUSIVE),
        ([80, 82], 86, CONTRADICTED),
    ],
)
def test_the_verdict_on_a_printed_figure(seeds, high, expected):
    assert verdicts.outcome_of_figure(gap.Estimate(seeds, np.linspace(70, high, 200)), 89.43) == expected


@pytest.fixture
def partly_run(tmp_path):
    """The published seeds, folds and baselines, with no diagnostic run. `copy` lets one run stand in for another."""
    skipped = shutil.ignore_patterns("ablation-*", "gold-names-*", "grid-*", "size-*", "joint*", "teacher")
    shutil.copytree(layout.published() / "folhaquotes", tmp_path / "folhaquotes", ignore=skipped)

    def copy(originals, stand_ins):
        for original, job in zip(originals, stand_ins, strict=False):
            shutil.copytree(tmp_path / original.folder, tmp_path / job.folder, dirs_exist_ok=True)

    return RunSet(tmp_path, "folhaquotes"), copy


def row_of(table, beginning):
    return next(row for row in table.rows if row[0].startswith(beginning))


def test_a_claim_waits_for_its_last_fold(partly_run):
    source, copy = partly_run
    ablated = plan.folds(plan.ablation(BASE, "no-bigrams"))
    copy(plan.folds(BASE), ablated[:4])
    _, outcome, evidence = row_of(verdicts.table(source), "The bigram")
    assert outcome == "not run yet" and "4 of 5 runs" in evidence
    assert row_of(next(on_folds.tables(source)), "No bigram")[1:] == ["not run yet (4 of 5 runs)", "", "", ""]
    copy(plan.folds(BASE), ablated)
    assert row_of(verdicts.table(source), "The bigram")[1] == INCONCLUSIVE
    assert "+0.0 (+0.0 to +0.0)" in row_of(next(on_folds.tables(source)), "No bigram")[2]


def test_the_learning_curve_and_the_grid_fill_themselves_in(partly_run):
    source, copy = partly_run
    _, sizes, grid = on_folds.tables(source)
    assert not sizes.figure
    assert [row[1] == "not run yet (0 of 5 runs)" for row in grid.rows] == [True, False, True]
    points = [plan.grid_point(BASE, point) for point in grids.points(plan.L2_GRID)]
    for jobs in [*plan.training_sizes(BASE).values(), *points]:
        if jobs[0].variant:
            copy(plan.folds(BASE), jobs)
    _, sizes, grid = on_folds.tables(source)
    assert sizes.figure
    assert "not run" not in sizes.csv() + grid.csv()


def test_the_gap_goes_on_without_gold_names_until_all_their_seeds_have_run(partly_run):
    source, copy = partly_run
    named = plan.gold_names(BASE)
    copy([BASE] * 2, named)
    before, _ = gap.tables(source)
    assert row_of(before, gap.NAMES)[1].startswith("not run yet (2 of 3 runs)")
    assert "(5 seeds)" in row_of(before, gap.MENTIONS)[1]
    assert "not run yet (2 of 3 runs)" in before.summary

    copy([BASE] * 3, named)
    assert row_of(next(gap.tables(source)), gap.NAMES)[4] == "not run yet (0 of 1 runs)"
    copy(plan.baselines(BASE), plan.baselines(named[0]))
    after, by_order = gap.tables(source)
    assert "not run" not in after.markdown() + by_order.markdown()
    expected = source.counted([BASE]).runs[0].counts("test", "pairs: whole sentences").f1
    assert row_of(after, gap.NAMES)[1] == f"{expected:.1f} ± 0.0 (3 seeds)"
    assert after.summary.count(". ") == 2
