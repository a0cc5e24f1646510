"""No run destroys work: not an input, the aliases, a model, a journal or another run's output."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from quotex.extraction.results import Result
from quotex.support.paths import MODELS
from tests.cli.conftest import FIRST, SAID, said


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        records = [{"id": f"{name}{number}", "text": f"{name.upper()}{number}.\n\n{FIRST}"} for number in range(6)]
        Path(f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    Path("in").mkdir()
    Path("in/r.txt").write_text(FIRST, encoding="utf-8")


@pytest.fixture
def extracted(monkeypatch):
    """The ids that reach the model. The fourth interrupts the run."""
    real = Result.of
    seen = []

    def interrupted_once(choice, article):
        seen.append(article.id)
        if len(seen) == 4:
            raise KeyboardInterrupt
        return real(choice, article)

    monkeypatch.setattr(Result, "of", interrupted_once)
    return seen


def hidden():
    return [path.name for path in Path().glob(".*")]


def test_an_interrupted_run_resumes_with_nothing_lost_or_repeated(quotex, extracted):
    assert quotex("extract", "a.jsonl", "-o", "o.jsonl")[0] == 130
    journal = Path(".o.jsonl.journal")
    journal.write_bytes(journal.read_bytes()[:-9])  # as a kill in the middle of a line leaves it
    Path(".o.jsonl.123.part").touch()
    status, _, err = quotex("extract", "a.jsonl", "-o", "o.jsonl")
    assert (status, "resumed after 2 articles" in err) == (0, True)
    assert extracted == ["a0", "a1", "a2", "a3", "a2", "a3", "a4", "a5"]
    assert Path("o.jsonl").read_bytes() == quotex("extract", "a.jsonl")[1]
    assert hidden() == []


def test_a_mistyped_resume_keeps_the_journal_and_writes_nothing(quotex, extracted):
    quotex("extract", "a.jsonl", "-o", "o.csv")
    before = Path(".o.csv.journal").read_bytes()
    assert quotex("extract", "a.jsnol", "-o", "o.csv")[0] == 1
    assert (Path(".o.csv.journal").read_bytes(), Path("o.csv").exists()) == (before, False)


@pytest.mark.parametrize("other", [["b.jsonl"], ["a.jsonl", "--lang", "en"], ["a.jsonl", "b.jsnol"]])
def test_another_command_neither_harms_the_journal_nor_mixes_with_it(other, quotex, extracted):
    quotex("extract", "a.jsonl", "-o", "o.jsonl")
    assert "keeps 3 articles of an unfinished run" in quotex("extract", *other, "-o", "o.jsonl")[2]
    assert Path("o.jsonl").read_bytes() == quotex("extract", *other)[1]
    assert "resumed after 3 articles" in quotex("extract", "a.jsonl", "-o", "o.jsonl")[2]
    assert hidden() == []


@pytest.mark.parametrize("second_output", ["o.jsonl", "link.jsonl"])
def test_a_second_run_on_one_output_is_refused(second_output, quotex, monkeypatch):
    Path("link.jsonl").symlink_to("o.jsonl")
    expected = quotex("extract", "a.jsonl")[1]
    real = Result.of
    second = []

    def start_another(choice, article):
        if article.id == "a3":
            second.extend(quotex("extract", "b.jsonl", "-o", second_output))
        return real(choice, article)

    monkeypatch.setattr(Result, "of", start_another)
    assert quotex("extract", "a.jsonl", "-o", "o.jsonl")[0] == 0
    assert (second[0], "Another run is writing" in second[2]) == (1, True)
    assert Path("o.jsonl").read_bytes() == expected


@pytest.mark.parametrize(
    "arguments",
    [
        ["extract", "data.csv"],
        ["extract", "hard.csv"],
        ["extract", "in"],
        ["extract", "d*.csv"],
        ["extract", "--input-format", "csv"],
        ["speakers", "in/r.txt", "--aliases", "data.csv"],
        ["speakers", "in/r.txt", "--corrections", "data.csv"],
        ["extract", "in/r.txt", "--model", "data.csv"],
    ],
)
def test_an_output_never_replaces_what_the_run_reads(arguments, quotex, monkeypatch):
    content = "alias,name,text\nRui,Rui Lemos,Sim.\n"
    Path("data.csv").write_text(content)
    os.link("data.csv", "hard.csv")
    Path("in/link.csv").symlink_to("../data.csv")
    with Path("data.csv").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        status, _, err = quotex(*arguments, "-o", "data.csv")
    assert (status, "is one of the inputs" in err, Path("data.csv").read_text()) == (1, True, content)


def test_a_model_is_not_replaced(quotex):
    shutil.copy(MODELS / "joint-pt.npz", "m.npz")
    assert quotex("extract", "in", "--model", "m.npz", "--format", "jsonl", "-o", "m.npz")[0] == 1
    assert Path("m.npz").read_bytes() == (MODELS / "joint-pt.npz").read_bytes()


def test_standard_output_may_not_feed_an_input(quotex, monkeypatch):
    before = Path("a.jsonl").read_bytes()
    with Path("a.jsonl").open("a") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stdout)
        status = quotex("extract", "a.jsonl")[0]
    assert (status, Path("a.jsonl").read_bytes()) == (1, before)


@pytest.mark.parametrize("output", ["in/o.csv", "in/new/o.csv", "link.csv"])
def test_an_output_inside_an_input_folder_is_refused(output, quotex):
    Path("link.csv").symlink_to("in/o.csv")
    status, _, err = quotex("extract", "in", "-o", output)
    assert (status, "lies among the inputs" in err, os.listdir("in")) == (1, True, ["r.txt"])  # noqa: PTH208


@pytest.mark.parametrize("source", ["misspelt.txt", "empty"])
def test_a_run_that_reads_nothing_leaves_an_earlier_output(source, quotex):
    Path("empty").mkdir()
    Path("o.jsonl").write_text("earlier")
    status, _, err = quotex("extract", source, "-o", "o.jsonl")
    assert (status, Path("o.jsonl").read_text()) == (1, "earlier")
    assert err.splitlines()[-1].startswith("quotex: 0 documents read")


def test_a_link_is_written_through_and_permissions_stay(quotex):
    Path("real.jsonl").touch(0o600)
    Path("o.jsonl").symlink_to("real.jsonl")
    assert quotex("extract", "in", "-o", "o.jsonl")[0] == 0
    assert (Path("o.jsonl").is_symlink(), said(Path("real.jsonl").read_bytes())) == (True, SAID[:1])
    assert Path("real.jsonl").stat().st_mode & 0o777 == 0o600


def test_a_named_pipe_is_written_to_and_not_replaced(quotex):
    os.mkfifo("pipe.jsonl")
    end = os.open("pipe.jsonl", os.O_RDONLY | os.O_NONBLOCK)
    assert quotex("extract", "in", "-o", "pipe.jsonl")[0] == 0
    assert (Path("pipe.jsonl").is_fifo(), said(os.read(end, 1 << 16))) == (True, SAID[:1])
    os.close(end)
