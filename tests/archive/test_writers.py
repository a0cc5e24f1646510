"""Any string is written, in every format, and stays text."""

import io
import json
import re
from dataclasses import replace

import openpyxl
from hypothesis import example, given, settings
from hypothesis import strategies as st

from quotex.archive.collection import Archive
from quotex.extraction.articles import Article
from quotex.extraction.quotations import Excerpt, Quotation, Speaker
from quotex.extraction.results import Result
from quotex.formats.saved.records import from_record
from quotex.formats.write.outputs import FORMATS, Writer

AWKWARD = ["=1+1", "\x1b[2J", "\x9b", "\0", "\ufffe", "\uffff", "\ud83d", "\u2028", "\r", '"', "</script>", "_x0041_"]
STRINGS = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=5).map("".join)
CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def everywhere(text):
    """A result with one string in every field that a user's file can reach."""
    whole = Excerpt(0, len(text), text)
    speaker = Speaker(0, len(text), text, text, 0.5, "person", text, text, "f")
    quotation = Quotation("direct", 0, len(text), text, 0.5, whole, speaker, whole)
    extra = {text: text, "outlet": text, "title": text, "url": text, "list": [text]}
    return Result(Article(text, text, extra), [quotation], [(text, text + " b")], [], {text: None}, "pt")


def written(text, format, file_type=io.BytesIO):
    archive = Archive([everywhere(text)], {}, lambda message: None)
    quotations = Writer(file_type(), format, lambda message: None, with_text=True)
    speakers = replace(quotations, file=file_type())
    quotations.quotations(archive.__iter__)
    if format == "html":
        speakers.page(archive.report(of_speakers=True, by="outlet"))
    else:
        speakers.ranking(archive.ranking(by="outlet"))
    return quotations.file.getvalue(), speakers.file.getvalue()


@settings(max_examples=20)
@given(STRINGS)
@example("".join(AWKWARD))
def test_no_writer_raises_on_any_string(text):
    for format in FORMATS:
        for output in written(text, format):
            if format == "xlsx":
                cells = openpyxl.load_workbook(io.BytesIO(output)).active[2]
                assert "f" not in [cell.data_type for cell in cells]
            else:
                assert output.decode()


@given(STRINGS)
def test_a_line_of_jsonl_reads_back_as_it_was(text):
    (line,) = written(text, "jsonl")[0].decode().splitlines()
    result = from_record(json.loads(line))
    assert (result.article, result.quotations) == (everywhere(text).article, everywhere(text).quotations)


def test_no_control_character_reaches_a_terminal():
    for format in ("text", "jsonl", "csv"):
        for output in written("".join(AWKWARD), format, Terminal):
            assert CONTROLS.findall(output.decode().replace("\r\n", "\n")) == []
