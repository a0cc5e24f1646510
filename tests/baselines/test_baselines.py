import pytest

from experiments.thesis.thesis_runs import BASELINES
from quotex import corpora, scoring
from quotex.baselines import transformations
from quotex.text import candidates


@pytest.mark.parametrize("name", BASELINES)
def test_each_baseline_finds_most_pairs_in_plain_invented_news(name, tagged_sample):
    system = BASELINES[name].fit(corpora.in_split(tagged_sample, "train"))
    counts = scoring.total(
        scoring.count_pairs(
            gold, system.predict(gold.unlabelled(), candidates.gold_heads(gold)), rule=scoring.same_head
        )
        for gold in corpora.in_split(tagged_sample, "dev", "test")
    )
    assert counts.f1 > 60


def test_transformation_learning_finds_a_rule_that_needs_two_features():
    rows = [(colour, size, number % 2) for colour in "rgb" for size in "SL" for number in range(6)]
    gold = [int(row[:2] == ("r", "L")) for row in rows]
    rules = transformations.learn(rows, [0] * len(rows), gold)
    assert rules == [transformations.Rule((0, 1), ("r", "L"), 0, 1)]
    assert [transformations.corrected(row, 0, rules) for row in rows] == gold
