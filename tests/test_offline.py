"""`extract` with the network cut off, under a trace of its system calls."""

import json
import os
import re
import shutil
import subprocess
import sys

import docx
import pytest

from quotex.support import paths

QUOTATION = '"Não há atraso", disse Rui Lemos.'
CUT_OFF = ["unshare", "--map-root-user", "--net"]
TRACED = ["strace", "--follow-forks", "--seccomp-bpf", "--trace=%network,openat"]
# A connection, a datagram with an address of its own, or a look at the files that every look-up of a name reads.
ATTEMPT = re.compile(r"\bconnect\(|\bsend\w*\(.*AF_INET|/etc/(hosts|resolv\.conf)")


@pytest.fixture
def offline(tmp_path):
    """Run Python in a network namespace of its own. It gives back the output, and the attempts to use the network."""
    for program in (CUT_OFF[0], TRACED[0]):
        if shutil.which(program) is None:
            pytest.skip(f"needs {program}")
    trial = subprocess.run([*CUT_OFF, *TRACED, "true"], capture_output=True, text=True)
    if trial.returncode:
        pytest.skip(f"needs leave to make a namespace and to trace: {trial.stderr.strip()[-200:]}")
    (tmp_path / "home").mkdir()
    # Nothing that this process has set, such as ORT_DISABLE_TELEMETRY, may do the command's work for it.
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "home"), "PYTHONPATH": str(paths.checkout())}

    def run(*arguments):
        trace = tmp_path / "trace"
        command = [*CUT_OFF, *TRACED, f"--output={trace}", sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout, [line for line in trace.read_text().splitlines() if ATTEMPT.search(line)]

    return run


def test_extract_neither_connects_nor_looks_up_a_name(offline, tmp_path):
    (tmp_path / "a.txt").write_text(QUOTATION, encoding="utf-8")
    (tmp_path / "b.html").write_text(f"<html><body><article><p>{QUOTATION}</p></article></body></html>", "utf-8")
    document = docx.Document()
    document.add_paragraph(QUOTATION)
    document.save(tmp_path / "c.docx")
    output, attempts = offline("-m", "quotex", "extract", "a.txt", "b.html", "c.docx", "--format", "jsonl")
    assert [json.loads(line)["quotes"][0]["text"] for line in output.splitlines()] == ["Não há atraso"] * 3
    assert attempts == []
    assert list((tmp_path / "home").rglob("*")) == []  # where ONNX Runtime's telemetry would keep its device id


@pytest.mark.parametrize(
    "call",
    [
        "socket.gethostbyname('localhost')",
        "own = socket.create_server(('', 0)); socket.socket().connect_ex(own.getsockname())",
    ],
)
def test_the_trace_would_show_an_attempt(call, offline):
    _, attempts = offline("-c", f"import socket; {call}")
    assert attempts
