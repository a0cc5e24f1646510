"""The shipped joint models, and what is published of them."""

from importlib.util import find_spec

import pytest

from experiments.joint import joint_runs
from experiments.runs import evaluation, layout
from experiments.runs.records import Job, Run
from quotex import corpora, systems
from quotex.corpora.records import read_records
from quotex.extraction import ModelSpec
from quotex.joint import encoder
from quotex.joint.model import shipped_path
from tests.conftest import assert_same_labels, needs

ROOT = layout.published()
CORPORA = [
    pytest.param(name, marks=needs(*corpora.get(name).sources))
    for name in ("newsquotes-en", "newsquotes-pt", "webquotes", "folhaquotes", "polnear", "quotrees")
]


def published(corpus, system="joint", seed=None):
    seed = joint_runs.best_on_dev(Job(corpus, system), [ROOT]).seed if seed is None else seed
    folder = ROOT / Job(corpus, system, seed).folder
    return Run(folder), corpora.with_text(corpus, read_records(folder / "test.jsonl"))


def has_encoder():
    return bool(find_spec("torch") and find_spec("transformers") and encoder._local_folder())


@pytest.mark.parametrize("corpus", CORPORA)
def test_the_small_models_give_the_published_predictions_on_every_test_document(corpus):
    model = ModelSpec(corpora.language(corpus)).load()
    run, documents = published(corpus)
    assert [document.id for document in documents] == run.get("test", "documents")
    for expected in documents:
        assert_same_labels(model.predict(expected), expected)


@pytest.mark.parametrize("corpus", CORPORA[:2])
@pytest.mark.parametrize(("system", "seed"), [("joint", 0), ("joint", 1), ("joint", 2), ("joint-large", 0)])
def test_stored_counts_follow_from_stored_predictions(corpus, system, seed):
    run, documents = published(corpus, system, seed)
    gold = corpora.with_text(corpus, corpora.in_split(corpora.labels(corpus), "test"))
    assert evaluation.evaluate(corpus, gold, documents) == run.get("test")


def test_the_files_are_small():
    assert max(shipped_path(lang).stat().st_size for lang in ("pt", "en")) <= 8_000_000
    assert systems.model_path("large").stat().st_size <= 5_000_000


def test_a_file_named_large_is_that_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert systems.model_path("large").name == systems.LARGE_FILE
    (tmp_path / "large").touch()
    assert systems.model_path("large") == tmp_path / "large"


@pytest.mark.parametrize("corpus", CORPORA[:2])
def test_the_large_model_gives_its_published_predictions(corpus):
    if not has_encoder():
        pytest.skip("needs the extra `large`, and the encoder that `--model large` downloads once")
    model = ModelSpec(corpora.language(corpus), systems.model_path("large")).load()
    _, documents = published(corpus, "joint-large", 0)
    # The encoder is slow, so this takes only the three shortest that have names.
    named = [document for document in documents if any(quote.name_confidence for quote in document.quotes)]
    for expected in sorted(named, key=lambda document: len(document.text))[:3]:
        assert_same_labels(model.predict(expected), expected)


@pytest.mark.skipif(not find_spec("transformers"), reason="needs the extra `large`")
def test_offline_the_large_model_says_what_it_needs(quotex, tmp_path, monkeypatch):
    def unreachable(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", unreachable)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *arguments: None)
    monkeypatch.setattr(encoder, "pretrained", encoder.pretrained.__wrapped__)
    (tmp_path / "head.npz").write_bytes(systems.model_path("large").read_bytes())
    (tmp_path / "a.txt").write_text("Nada.")
    status, out, messages = quotex("extract", tmp_path / "a.txt", "--model", tmp_path / "head.npz")
    assert (status, out) == (1, b"")
    assert "could not be downloaded from huggingface.co" in messages
