"""Model files of format version 1, taken from git history, work as they did."""

import json
from dataclasses import replace

import pytest

import quotex
from quotex import corpora
from quotex.corpora import sample
from quotex.corpora.records import from_record
from quotex.joint.model import Model
from quotex.text.alignment import Aligned
from tests.conftest import assert_same_labels, needs, released


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    for lang in ("pt", "en"):
        (folder / lang).write_bytes(released(f"quotex/models/joint-{lang}.npz"))
    return {lang: folder / lang for lang in ("pt", "en")}


@pytest.fixture(scope="module")
def shipped(files):
    return Model.load(files["pt"])


def best_seed(corpus):
    curves = [json.loads(released(f"results/{corpus}/joint/seed{seed}/run.json"))["curve"] for seed in range(3)]
    return max(range(3), key=lambda seed: max(point["score"] for point in curves[seed]))


@pytest.mark.parametrize(
    ("corpus", "chosen_on"),
    [
        pytest.param("webquotes", "webquotes", marks=needs("fakebr")),
        pytest.param("folhaquotes", "webquotes", marks=needs("mac_morpho")),
        pytest.param("polnear", "polnear", marks=needs("polnear")),
    ],
)
def test_they_give_their_published_predictions_on_every_test_document(files, corpus, chosen_on):
    lines = released(f"results/{corpus}/joint/seed{best_seed(chosen_on)}/test.jsonl").splitlines()
    published = corpora.with_text(corpus, [from_record(json.loads(line)) for line in lines])
    model = Model.load(files[corpora.language(corpus)])
    assert len(published) >= 65
    for expected in published:
        assert_same_labels(model.predict(expected), expected)


def test_the_new_fields_are_null(files):
    (found,) = quotex.extract('A obra segue. "Não há atraso", disse o prefeito Rui Lemos.', model=files["pt"])
    speaker = found.speaker
    assert speaker.name == "Rui Lemos"
    assert [speaker.name_confidence, speaker.type, speaker.role, speaker.affiliation, speaker.gender] == [None] * 5


def test_one_is_saved_as_it_was(shipped, files, tmp_path):
    shipped.save(tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == files["pt"].read_bytes()


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "O prefeito {a|Jarbas Vasconcelos} chegou. {a|Vasconcelos} sorriu. Depois {a|ele} falou. "
            "{a|O prefeito} saiu.",
            ["Jarbas Vasconcelos"] * 4,
        ),
        (
            "A juíza {a|Ana Prado} ouviu o advogado {b|Rui Lemos}. {a|A juíza} negou, e {b|o advogado} saiu.",
            ["Ana Prado", "Rui Lemos"] * 2,
        ),
        ("O Ministério Público Federal ({A|MPF}) recorreu. O {A|MPF} perdeu.", ["Ministério Público Federal"] * 2),
        ("{a|Rui Silva} saiu. {b|Ana Silva} ficou, e {b|Silva} falou.", ["Rui Silva", "Ana Silva", "Ana Silva"]),
        ("{a|Rui Lemos} saiu. {b|Os moradores} protestaram.", ["Rui Lemos", None]),
    ],
)
def test_mentions_are_linked_to_their_fullest_name(shipped, marked, expected):
    aligned = Aligned.of(sample.parse(marked))
    labels = aligned.in_tokens()
    entities = shipped.linker(aligned, shipped.reader.page(aligned)).entities(shipped.linking, labels.mentions(), set())
    names = replace(labels, entities=entities).names_by_mention()
    assert [names.get(mention) for mention in labels.mentions()] == expected
