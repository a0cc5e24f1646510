import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quotex.support.errors import QuotexError
from tests.formats.read.conftest import CURLY, SAID, read, read_names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [CURLY + "\r\n", '"Ago\xadra não", disse Rui.', "Não\u200b há", "a\x1b[2J", "ASCII"])
def test_unicode_is_read_exactly(text, encoding):
    assert read("a.txt", text.encode(encoding)).quiet_texts == [text]


def test_ascii_is_not_called_windows_1252():
    assert read("a.jsonl", (json.dumps({"text": CURLY}) + "\n") * 6).quiet_texts == [CURLY] * 6


@pytest.mark.parametrize("before", ["", "plain words " * 30_000], ids=["short", "late accent"])
def test_windows_1252_is_read_and_said(before):
    outcome = read("a.txt", (before + CURLY).encode("cp1252"))
    assert outcome.texts == [before + CURLY]
    assert "read as Windows-1252" in outcome.warnings[0]


def test_a_stray_byte_is_never_silent():
    assert "--encoding" in read("a.txt", SAID.encode() + b"\n\xa0").warnings[0]
    assert "in line 2, the byte 0xA0" in read_names("a.txt", encoding="utf-8").failures[0]
    assert "in line 2, the byte 0xA0" in read("b.txt", CURLY.encode() + b"\n\xa0").failures[0]


def test_a_stray_byte_fails_only_its_row():
    outcome = read("a.csv", f"\ufeffid;text\n1;{CURLY}\n".encode() + b"2;\xa0\n3;Sim.\n", encoding="utf-8")
    assert outcome.texts == [CURLY, "Sim."]
    assert outcome.failures[0].startswith("a.csv, line 3: the byte 0xA0")


@pytest.mark.parametrize("encoding", ["mac-roman", "utf-16-le", "cp1252"])
def test_a_named_encoding_is_used(encoding):
    assert read("a.txt", CURLY.encode(encoding), encoding=encoding).quiet_texts == [CURLY]


@pytest.mark.parametrize("encoding", [None, "latin-1"])
def test_a_binary_file_is_refused(encoding):
    assert "it is not text" in read("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", encoding=encoding).failures[0]


@pytest.mark.parametrize("name", ["utf-9", "base64"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(QuotexError, match="no encoding"):
        read_names(encoding=name)


@given(st.text(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_text_is_read_exactly_or_refused_with_its_cause(text, encoding):
    text = text.lstrip("\ufeff")
    outcome = read("any.txt", text.encode(encoding))
    if "\0" in text:
        assert "it is not text" in outcome.failures[0]
    else:
        assert outcome.quiet_texts == [text]
