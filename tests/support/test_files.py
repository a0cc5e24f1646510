"""The project's own formats, and what a damaged one gives."""

import json
import subprocess
import sys

import numpy as np
import pytest

from quotex import corpora
from quotex.corpora.records import read_records, write_records
from quotex.support import settings, storage
from quotex.support.errors import QuotexError
from quotex.support.settings import Settings
from quotex.text.vectors import Vectors
from quotex.thesis.model import Model, shipped_path


@pytest.mark.parametrize("corpus", ["sample", "folhaquotes", "webquotes"])
def test_labels_survive_writing_and_reading(corpus, tmp_path):
    write_records(tmp_path / "labels.jsonl", corpora.labels(corpus))
    assert read_records(tmp_path / "labels.jsonl") == corpora.labels(corpus)


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("{", "not JSON"),
        ('{"text": "a"}', "'id' is missing"),
        ('{"id": "a", "text": "a"}', "used twice"),
        ('{"id": "b", "version": 2}', "upgrade quotex"),
        ('{"id": "b", "text": "a", "quotes": [{"kind": "direct", "content": [[0, 9]]}]}', "passes the document's end"),
        ('{"id": "b", "quotes": [{"kind": "direct", "content": [[3, 1]]}]}', "is not a span"),
    ],
)
def test_a_bad_label_line_is_named(record, cause, tmp_path):
    (tmp_path / "labels.jsonl").write_text('{"id": "a", "text": "a"}\r\n' + record, encoding="utf-8-sig")
    with pytest.raises(QuotexError, match=f"line 2: .*{cause}"):
        read_records(tmp_path / "labels.jsonl")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rho = 0.98", "rho = 2", "quote.rho must be between"),
        ("negatives", "negatifs", "no setting"),
        ("[quote]", "[quote", "line"),
    ],
)
def test_a_bad_setting_is_named(old, new, cause, tmp_path):
    (tmp_path / "settings.toml").write_text(
        settings.DEFAULT.read_text(encoding="utf-8").replace(old, new), encoding="utf-8"
    )
    with pytest.raises(QuotexError, match=cause):
        Settings.load(tmp_path / "settings.toml")


@pytest.mark.parametrize("load", [Model.load, Vectors.load])
def test_a_truncated_file_names_itself_and_the_remedy(load, tmp_path):
    (tmp_path / "cut").write_bytes(shipped_path("folhaquotes").read_bytes()[:5000])
    with pytest.raises(QuotexError, match=r"cut (is|are missing or) damaged.*make"):
        load(tmp_path / "cut")


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    storage.write_arrays(tmp_path / "file", "thing", {}, {"a": np.ones(1)}, version=2)
    with pytest.raises(QuotexError, match="Upgrade quotex"):
        storage.read_arrays(tmp_path / "file", "thing", "")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt), storage.replacing(tmp_path / "file") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "old")]


def test_extracting_imports_nothing_for_training():
    script = "import json, sys, quotex; quotex.extract('Sim.'); print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert {"theano", "pytensor", "gensim", "scipy", "nltk", "torch", "experiments"}.isdisjoint(loaded)
