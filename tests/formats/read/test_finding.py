import io
import json
import os
import sys
import threading
from pathlib import Path

import pytest

from quotex.formats.read import inputs
from quotex.support.errors import QuotexError
from tests.formats.read.conftest import SAID, read, read_names, write
from tests.formats.read.test_archives import zipped


def pipe_in(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_a_named_pipe_is_read():
    os.mkfifo("pipe")
    writer = threading.Thread(target=write, args=("pipe", SAID))
    writer.start()
    assert read_names("pipe").quiet_texts == [SAID]
    writer.join()


def test_standard_input_may_be_packed(monkeypatch):
    pipe_in(monkeypatch, zipped({"a.txt": SAID}))
    assert read_names("-").ids == ["stdin/a.txt"]


def test_everything_in_a_folder_is_read_or_named():
    for name in "obra.html obra_2024/a.txt obra_files/b.txt .notes.txt photo.jpg .DS_Store ._a.txt ~$a.docx".split():
        write(f"in/{name}", "")
    write("elsewhere/c.txt", SAID)
    Path("in/old").symlink_to("../elsewhere")
    Path("in/round").symlink_to(".")
    Path("in/broken.txt").symlink_to("nothing")
    Path("in/empty").mkdir()
    os.mkfifo("in/pipe.txt")
    outcome = read_names("in")
    assert outcome.ids == ["in/obra.html", "in/obra_2024/a.txt", "in/old/c.txt"]
    named = [warning.split()[0].removeprefix("in/") for warning in outcome.warnings]
    assert named == [".notes.txt", "empty", "obra_files", "photo.jpg", "pipe.txt", "round"]
    assert outcome.failures == ["in/broken.txt: No such file or directory"]
    assert outcome.tally == inputs.Tally(read=3, passed_over=6, failed=1)


def test_an_empty_folder_is_named():
    Path("e").mkdir()
    assert read_names("e").warnings == ["e was passed over: the folder is empty"]


@pytest.mark.parametrize("again", ["in/r.txt", "in/../in/r.txt", "link.txt", "in", "in/*.txt"])
def test_a_file_is_read_once(again):
    write("in/r.txt", SAID)
    Path("link.txt").symlink_to("in/r.txt")
    outcome = read_names("in/r.txt", again)
    assert outcome.texts == [SAID]
    assert "it was read already, as in/r.txt" in outcome.warnings[0]


def test_patterns_are_expanded_unless_a_file_has_that_name():
    for name in ("b.txt", "a.txt", "deep/c.txt", "[a].txt"):
        write(name, SAID)
    assert read_names("?.txt", "**/c.*", "[a].txt").ids == ["a.txt", "b.txt", "deep/c.txt", "[a].txt"]
    assert "No such file" in read_names("*.csv").failures[0]


def test_the_files_are_listed_before_reading(monkeypatch):
    for name in ("data.csv", "piped.csv", "other.csv", "in/photo.jpg"):
        write(name, "text")
    Path("in/data.csv").symlink_to("../data.csv")
    with Path("piped.csv").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        found = inputs.Reader(pytest.fail, pytest.fail).files(["i*", "-", "missing"])
    assert list(found) == ["in", "in/data.csv", "stdin"]
    assert os.path.samestat(found["in/data.csv"], Path("data.csv").stat())
    assert os.path.samestat(found["stdin"], Path("piped.csv").stat())


def load(name, rows):
    for where, row in rows:
        yield (name, row["mark"]) if row["mark"] else QuotexError(f"{where} has no mark")


SAVED = inputs.Saved(lambda first: "mark" in first, load)


def test_saved_output_goes_to_its_loader():
    files = {"a.jsonl": '{"mark": 1}\n{"mark": 0}', "b.csv": "mark;text\nx;y", "c.jsonl": json.dumps({"text": SAID})}
    outcome = read("all.zip", zipped(files), saved=SAVED)
    assert outcome.articles[:2] == [("all.zip/a.jsonl", 1), ("all.zip/b.csv", "x")]
    assert outcome.articles[2].text == SAID
    assert outcome.failures == ["all.zip/a.jsonl: line 2 has no mark"]


@pytest.mark.parametrize("piped", ['{"mark": "x"}\n', "\ufeffdocument,mark\r\n1,x\r\n"])
def test_saved_output_is_known_on_standard_input(piped, monkeypatch):
    pipe_in(monkeypatch, piped.encode())
    assert read_names("-", saved=SAVED).articles == [("stdin", "x")]
