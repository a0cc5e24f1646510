import csv
import io
import json

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from quotex.formats.saved.columns import RECORD, WRONG
from quotex.formats.write import sheets, workbooks
from quotex.formats.write.outputs import FORMATS
from quotex.support.errors import QuotexError

ANY_TEXT = st.text(st.characters() | st.sampled_from("\x00\x0b\ufffe\uffff\ud83d\udc00=\r\n"), min_size=1)


def written(columns, rows):
    """The workbook as it reads back, and the warnings."""
    file = io.BytesIO()
    warnings = []
    sheets.write_xlsx(file, columns, rows, warnings.append)
    return openpyxl.load_workbook(file), warnings


def stored(value, column="text"):
    return written([column], [[value]])[0].active["A2"]


def test_a_sheet_of_quotations_is_ready_to_check():
    columns = ["document", "text", "speaker_name", "article_text", WRONG, RECORD]
    sheet = written(columns, [["a", "We won", "Ann", "All of it", None, "{}"]] * 2)[0].active
    assert [cell.value for cell in sheet[1]] == columns
    assert sheet.freeze_panes == "A2"
    assert sheet.auto_filter.ref == "A1:F3"
    assert [bool(cell.alignment.wrap_text) for cell in sheet[3]] == [True, True, True, False, False, False]
    assert [sheet.column_dimensions[letter].hidden for letter in "ABCDEF"] == [False, False, False, True, False, True]
    assert sheet.column_dimensions["B"].width > 2 * sheet.column_dimensions["A"].width
    assert [cell.column_letter for cell in sheet[3] if cell.fill.fill_type] == ["C", "E"]
    hints = {str(hint.sqref): hint for hint in sheet.data_validations.dataValidation}
    assert hints.keys() == {"C1:C3", "E1:E3"}
    assert all(0 < len(hint.prompt) <= 255 and not hint.showErrorMessage for hint in hints.values())


def test_a_row_is_as_tall_as_its_wrapped_text_up_to_excel_s_limit():
    rows = [["word " * count, "word " * 500] for count in (1, 25, 5000)]
    sheet = written(["text", "article_text"], rows)[0].active
    assert [sheet.row_dimensions[number].height for number in (2, 3, 4)] == [15, 45, 409]


def test_a_sheet_that_cannot_be_given_back_invites_no_corrections():
    assert stored("person", column="speaker_type").fill.fill_type is None


def test_each_row_keeps_its_own_values_and_links():
    rows = [["https://a.example/1", 1], [None, "=1+1"], ["https://a.example/3", 0.5], ["none", None]]
    sheet = written(["url", "n"], rows)[0].active
    assert [list(row) for row in sheet.iter_rows(min_row=2, values_only=True)] == rows
    links = [cell.hyperlink and cell.hyperlink.target for cell in sheet["A"][1:]]
    assert links == ["https://a.example/1", None, "https://a.example/3", None]


def test_a_document_links_to_its_file_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("ação #1.txt", "run.exe"):
        (tmp_path / name).touch()
    assert stored("ação #1.txt", "document").hyperlink.target == tmp_path.as_uri() + "/a%C3%A7%C3%A3o%20%231.txt"
    for name in ("run.exe", "absent.txt", "a\x00.txt", "\ud83d.txt", "long" * 200 + ".txt"):
        assert stored(name, "document").hyperlink is None


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("https://a.example/ação?x=1&y=%20#z", "https://a.example/a%C3%A7%C3%A3o?x=1&y=%20#z"),
        ('http://a.example/"\ufffe\x00', "http://a.example/%22%EF%BF%BE%00"),
        ("javascript:alert(1)", None),
        ("file:///a.exe", None),
        ("https://", None),
        ("https://a.example is down", None),
        ("https://a.example/" + "x" * workbooks.LONGEST_LINK, None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_only_a_web_address_that_excel_takes_is_a_link(address, link):
    found = stored(address, "url").hyperlink
    assert (found and found.target) == link


@given(ANY_TEXT)
@example("Não há \ufffe atraso")
@example("#N/A")
def test_any_text_is_written_as_text(text):
    sheet = written([text, "url"], [[text, f"https://a.example/{text}"]])[0].active
    assert sheet["A1"].data_type == sheet["A2"].data_type == "s"
    assert len(sheet["A2"].value) == len(text)
    assert all(kept == letter for kept, letter in zip(sheet["A2"].value, text, strict=True) if letter.isprintable())
    file = io.BytesIO()
    sheets.write_csv(file, [text], [[text]])
    _, (cell,) = csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline=""))
    assert not cell.startswith("=")
    assert cell.endswith(text.encode(errors="backslashreplace").decode())


@pytest.mark.parametrize("command", ["extract", "speakers"])
def test_every_format_is_written_whatever_the_characters(quotex, tmp_path, command):
    odd = "\ufffe\uffff\x00\x1b\ud83d"
    article = {"id": odd, "text": f'"Não há {odd} atraso", disse Rui Lemos.', odd: odd, "outlet": odd}
    (tmp_path / "a.jsonl").write_text(json.dumps(article))
    split = ["--by", "outlet"] if command == "speakers" else []
    for name in FORMATS:
        output = tmp_path / f"out.{name}"
        assert quotex(command, tmp_path / "a.jsonl", *split, "--format", name, "-o", output, "--workers", 1)[0] == 0
        assert output.stat().st_size > 0
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active.max_row > 1


@pytest.mark.parametrize(
    ("value", "text"),
    [(10**17 + 1, "100000000000000001"), (float("inf"), "inf"), (["é"], '["é"]'), ("a_x0041_x0042_", "a_x0041_x0042_")],
)
def test_what_excel_would_change_is_kept_as_text(value, text):
    assert unescape(stored(value).value) == text


def test_long_cells_are_cut_as_excel_counts_with_one_warning():
    workbook, warnings = written(["document", "text"], [["a", "😀" * 20_000], ["b", "x" * 40_000], ["c", "x" * 32_767]])
    assert [len(cell.value) for cell in workbook.active["B"][1:]] == [16_383, 32_767, 32_767]
    assert warnings == [
        "a: a cell was cut to Excel's 32,767 characters, and so were 1 more; CSV and JSONL keep it whole"
    ]


def test_rows_and_links_beyond_excel_s_limits_are_kept(monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_ROWS", 3)
    monkeypatch.setattr(workbooks, "MOST_LINKS", 2)
    addresses = [f"https://a.example/{number}" for number in range(4)]
    (first, second), warnings = written(["url"], [[address] for address in addresses])
    assert [cell.value for cell in first["A"] + second["A"]] == ["url", *addresses[:3], "url", addresses[3]]
    assert [bool(cell.hyperlink) for cell in first["A"][1:] + second["A"][1:]] == [True, True, False, True]
    assert [first.auto_filter.ref, second.auto_filter.ref] == ["A1:A4", "A1:A2"]
    assert len(warnings) == 1 and "links" in warnings[0]


def test_too_many_columns_are_refused():
    with pytest.raises(QuotexError, match="Write CSV"):
        written([str(number) for number in range(workbooks.MOST_COLUMNS + 1)], [])
