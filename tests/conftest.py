import os
import subprocess
from dataclasses import asdict, replace
from json import dumps

import pytest
from hypothesis import settings as hypothesis_settings

from quotex import cli
from quotex.corpora import sample, sources
from quotex.nn.graphs import Graphs
from quotex.support import paths
from quotex.support.settings import Settings
from quotex.text import taggers
from quotex.text.alignment import Aligned

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("seeded")

TINY = {
    "pretrain.dimensions": 6,
    "pretrain.epochs": 2,
    "network.lstm_units": 4,
    "network.mention_lstm_units": 3,
    "network.case_dimensions": 2,
    "network.tag_dimensions": 2,
    "windows.quote": 2,
    "windows.mention": 1,
    "windows.attribution_quote": 1,
    "windows.attribution_mention": 2,
    "training.max_rounds": 12,
    "training.check_every": 3,
    **{f"{task}.{name}": 5 for task in ("quote", "mention", "attribution") for name in ("batch_size", "hidden_units")},
}


@pytest.fixture(scope="session")
def tiny():
    return Settings.load().changed(TINY)


@pytest.fixture(scope="session")
def tiny_file(tiny, tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "tiny.toml"
    sections = asdict(tiny).items()
    path.write_text(
        "".join(f"[{s}]\n" + "".join(f"{k} = {dumps(v)}\n" for k, v in part.items()) for s, part in sections)
    )
    return path


@pytest.fixture(scope="session")
def xp():
    return Graphs()


@pytest.fixture
def build(tmp_path, monkeypatch, xp):
    """An empty build folder that shares the real compile cache."""
    folder = tmp_path / "build"
    folder.mkdir()
    (folder / "compiled").symlink_to(paths.build() / "compiled")
    monkeypatch.setenv("QUOTEX_BUILD", str(folder))
    return folder


@pytest.fixture(scope="session")
def tagged_sample():
    return [taggers.shipped().tag(Aligned.of(document).in_tokens()) for document in sample.documents()]


@pytest.fixture
def quotex(capfdbinary, monkeypatch):
    """Run the command in this process. It returns the exit status, the output's bytes and the messages."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", os.environ.get("OPENBLAS_NUM_THREADS", "1"))

    def run(*arguments):
        status = cli.main([str(argument) for argument in arguments])
        out, err = capfdbinary.readouterr()
        return status, out, err.decode()

    return run


def needs(*names):
    return pytest.mark.skipif(not all(map(sources.find, names)), reason=f"needs {', '.join(names)}; see QUOTEX_DATA")


RELEASE = "1929058"


def _git(*arguments):
    return subprocess.run(["git", "-C", paths.checkout(), *arguments], capture_output=True)


def released_files(*folders):
    """The files of the release below some folders; none where git has no history."""
    return _git("ls-tree", "-r", "--name-only", RELEASE, *folders).stdout.decode().splitlines()


def released(file):
    """The bytes of a file as it was released."""
    shown = _git("show", f"{RELEASE}:{file}")
    if shown.returncode:
        pytest.skip(f"needs the commit {RELEASE} in git history")
    return shown.stdout


def assert_same_labels(found, expected):
    """Everything is equal, but that a confidence's last digit may round otherwise on another processor."""

    def split(document):
        quotes = [replace(quote, confidence=None, name_confidence=None) for quote in document.quotes]
        return quotes, [chance for quote in document.quotes for chance in (quote.confidence, quote.name_confidence)]

    assert found.entities == expected.entities, expected.id
    assert split(found)[0] == split(expected)[0], expected.id
    assert split(found)[1] == pytest.approx(split(expected)[1], abs=0.0015), expected.id
