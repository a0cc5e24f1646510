import random

import pytest

from experiments.thesis.thesis_runs import BASELINES
from quotex import scoring
from quotex.baselines import transformations
from quotex.corpora import sample
from quotex.scoring import Counts
from quotex.text import candidates, taggers
from quotex.text.alignment import Aligned

# The rule-based system gets the first right. It gives the second to the nearer name, and takes the third's title for a
# quotation.
PATTERNS = [
    '"[1|SAID]", disse {a1|FIRST} durante uma reunião na cidade ontem.',
    '{b2|SECOND} criticou {c|THIRD} e declarou: "[2|SAID]". A tarde foi de muita chuva na cidade.',
    '{d|FOURTH} assistiu ontem na cidade o filme "SAID" com os seus dois filhos e os amigos.',
]


def news(count, names, sayings):
    """Tagged documents that each have every pattern once, in a random order."""
    chooser = random.Random(0)
    documents = []
    for _ in range(count):
        marked = " ".join(
            pattern.replace("SAID", chooser.choice(sayings)) for pattern in chooser.sample(PATTERNS, len(PATTERNS))
        )
        for place, name in zip(("FIRST", "SECOND", "THIRD", "FOURTH"), chooser.sample(names.split(), 4), strict=True):
            marked = marked.replace(place, name)
        documents.append(taggers.shipped().tag(Aligned.of(sample.parse(marked)).in_tokens()))
    return documents


@pytest.fixture(scope="module")
def training():
    sayings = ["A obra vai ficar pronta em maio", "Não temos dinheiro para mais nada", "O rio já subiu dois metros"]
    return news(24, "Rui Ana Paulo Marta Carlos Helena", sayings)


@pytest.fixture(scope="module")
def unseen():
    return news(10, "Pedro Clara Jorge Teresa", ["Os preços caíram muito em março", "Ninguém quer uma greve tão longa"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [("rules", Counts(tp=10, fp=20, fn=10)), ("etl", Counts(tp=20)), ("sp-wis", Counts(tp=20))],
)
def test_each_baseline_finds_the_pairs_that_it_can_learn_in_unseen_news(name, expected, training, unseen):
    system = BASELINES[name].fit(training)
    predicted = [system.predict(gold.unlabelled(), candidates.gold_heads(gold)) for gold in unseen]
    pairs = zip(unseen, predicted, strict=True)
    assert scoring.total(scoring.count_pairs(gold, found, rule=scoring.same_head) for gold, found in pairs) == expected


def test_transformation_learning_finds_a_rule_that_needs_two_features():
    rows = [(colour, size, number % 2) for colour in "rgb" for size in "SL" for number in range(6)]
    gold = [int(row[:2] == ("r", "L")) for row in rows]
    rules = transformations.learn(rows, [0] * len(rows), gold)
    assert rules == [transformations.Rule((0, 1), ("r", "L"), 0, 1)]
    assert [transformations.corrected(row, 0, rules) for row in rows] == gold
