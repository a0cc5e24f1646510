import csv
import datetime
import decimal
import io
import json
import sys
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quotex.formats.read import inputs, markup, tables
from tests.formats.read.conftest import CURLY, SAID, read, read_names, write


def written(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def read_workbook(**sheets):
    workbook = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save("a.xlsx")
    return read_names("a.xlsx")


@pytest.mark.parametrize(
    "texts", [[SAID], [SAID, '"Sim"'], ['"Não', "há", SAID], ['Rui disse "não".', '"Acabou a obra"']]
)
@pytest.mark.parametrize("layout", ["{id}\t{text}\n", "{text}\t{id}\r\n", "{text}\n"])
def test_in_plain_tsv_marks_are_text(texts, layout):
    lines = [layout.format(id=number, text=text) for number, text in enumerate(texts)]
    assert read("a.tsv", layout.format(id="id", text="text") + "".join(lines)).texts == texts


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
@pytest.mark.parametrize("text", [SAID, f"{CURLY}\nFim.", "a\tb"])
def test_tsv_that_a_spreadsheet_quoted(text, quoting):
    assert read("a.tsv", written([["id", "text"], [1, text]], "\t", quoting=quoting)).quiet_texts == [text]


@pytest.mark.parametrize(
    ("rows", "texts"),
    [('1\t"Não\n2\tacabou"\n', ['"Não', 'acabou"']), ('1\t"Não há"\n', ['"Não há"']), (f'1\t"{CURLY}"\n', [CURLY])],
)
def test_tsv_that_could_be_either_gets_a_warning(rows, texts):
    outcome = read("a.tsv", "id\ttext\n" + rows)
    assert outcome.texts == texts
    assert "quotation marks around cells" in outcome.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        "tipo,íntegra\nnotícia,Um.\nnotícia,Dois.\n",
        "tipo;íntegra\nnota;Um.\nartigo;Dois.\nnota;Três.\n",
        "kind,words\nstory,One\nbrief,Two\n",
        "n,kind,words\n\n1,article,One\n\n2,brief,Two\n",
        "notícia,Um.\nnotícia,Dois.\n",
        "tipo,íntegra\nnotícia,\nnota,Dois.\n",
        "íntegra\nUm.\nTexto.\nDois.\n",
    ],
)
def test_a_cell_of_data_is_not_the_header(content):
    outcome = read("a.csv", content)
    assert outcome.texts == []
    assert "name it with --text-column" in outcome.failures[0]


@pytest.mark.parametrize("title", ["Clipping\n", "Clipping,,\n,,\n", "Exportado em,01/02/2024\n", "Fonte,Folha\n\n"])
def test_a_title_may_stand_above_the_header(title):
    assert read("a.csv", title + written([["data", "notícia"], ["1/3", SAID]])).quiet_texts == [SAID]


@pytest.mark.parametrize("title", ["Texto\n", "Matéria,\n\n", "Story\n"])
def test_a_title_that_is_a_column_s_usual_name_is_still_a_title(title):
    outcome = read("a.csv", title + written([["data", "texto"], ["1/3", SAID]]))
    assert (outcome.quiet_texts, outcome.articles[0].extra) == ([SAID], {"data": "1/3"})


def test_files_joined_end_to_end_repeat_their_header():
    assert read("a.csv", ("\ufeff" + written([["jornal", "text"], ["A", SAID]])) * 2).quiet_texts == [SAID, SAID]


@pytest.mark.parametrize(("name", "content"), [("a.csv", "id,text\n"), ("a.csv", ""), ("a.json", "[]")])
def test_a_table_without_rows_is_named(name, content):
    assert read(name, content).warnings == [f"{name} was passed over: it has no rows"]


def test_every_sheet_is_read_or_named():
    outcome = read_workbook(Abril=[["texto"], [SAID]], Maio=[["íntegra"], [SAID]], Junho=[["body"], [CURLY]], Vazia=[])
    assert (outcome.texts, outcome.ids) == ([SAID, CURLY], ["a.xlsx:Abril, 2", "a.xlsx:Junho, 2"])
    assert outcome.warnings == ["a.xlsx, sheet 'Maio' was passed over: it has no text column among: íntegra"]


def test_a_formula_without_a_result_is_not_lost():
    outcome = read_workbook(A=[["text"], ["=Sim, disse Rui."], [SAID], ["=1+1"]])
    assert outcome.texts == ["=Sim, disse Rui.", SAID, "=1+1"]
    assert "(2, the first in A!A2)" in outcome.warnings[0]


@pytest.mark.parametrize("record", [{"text": None, "body": "Sim."}, {"text": " ", "íntegra": SAID}])
def test_an_empty_text_beside_a_full_column_gets_a_warning(record):
    (warning,) = read("a.jsonl", json.dumps(record)).warnings
    assert warning.startswith(f"a.jsonl, line 1: the text is empty, but {list(record)[1]!r} is not")


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<p>&quot;Não há atraso&quot;, disse <a href="/r">Rui Lemos</a>.</p>', SAID),
        ("<p>Um\n dois.</p><script>x</script><P>Três<br>10<sup>3</sup></P>", "Um dois.\n\nTrês\n10³"),
        ("<html><body><p>Um.</p></body></html><p>Dois.</p>", "Um.\n\nDois."),
        ("Um <b>dois</b>.\n\nTrês < 4.", "Um dois.\n\nTrês < 4."),
    ],
)
def test_a_cell_with_tags_is_converted(cell, text):
    (article,) = read("a.jsonl", json.dumps({"text": cell, "article_text": "x"})).articles
    assert (article.text, article.extra) == (text, {"article_text": text, "input_article_text": "x"})


@pytest.mark.parametrize("cell", ["a < b and c > d", "Rui <rui@example.org>  of AT&T; yes", "choose <a> or <b>"])
def test_a_cell_without_tags_stays_as_it_is(cell):
    outcome = read("a.jsonl", json.dumps({"text": cell}))
    assert (outcome.quiet_texts, outcome.articles[0].extra) == ([cell], {})


def test_entities_without_tags_get_a_warning():
    assert "HTML entities" in read("a.jsonl", '{"text": "&quot;Sim&quot;"}').warnings[0]


def test_a_path_leads_into_nested_json():
    record = {"meta": {"key": 7}, "article": {"body": SAID, "outlet": "Gazeta"}}
    (article,) = read("a.jsonl", json.dumps(record), text_column="article.body", id_column="meta.key").articles
    assert (article.id, article.text, article.extra) == (7, SAID, {"article": {"outlet": "Gazeta"}})
    assert "meta.key, article.body, article.outlet" in read_names("a.jsonl").failures[0]


@pytest.mark.parametrize(
    ("record", "path", "texts"),
    [
        ({"a.b": SAID, "a": {"b": CURLY}}, "a.b", [SAID]),
        ({"versions": [{"body": SAID}, {"body": CURLY}]}, "versions.1.body", [CURLY]),
        ({"reply": {"items": [{"f": {"body": SAID}}, {"f": {"body": CURLY}}]}}, "reply.items.f.body", [SAID, CURLY]),
    ],
)
def test_paths_with_dots_numbers_and_lists(record, path, texts):
    assert read("a.json", json.dumps(record, indent=1), text_column=path).quiet_texts == texts


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_as_a_list_or_one_object_after_another(name, indent):
    records = [{"text": SAID}, {"text": CURLY}]
    assert read(name, json.dumps(records, indent=indent)).quiet_texts == [SAID, CURLY]
    assert read(name, "\n".join(json.dumps(record, indent=indent) for record in records)).quiet_texts == [SAID, CURLY]


def test_json_that_is_cut_short_fails_once():
    (failure,) = read("a.json", json.dumps([{"text": SAID}] * 3, indent=1)[:-9]).failures
    assert "it is not JSON" in failure


def test_parquet_gives_values_that_json_has():
    pyarrow = pytest.importorskip("pyarrow")
    parquet = pytest.importorskip("pyarrow.parquet")
    row = {"id": 1, "news": {"body": SAID.encode()}, "day": datetime.datetime(2024, 5, 1), "n": float("nan")}
    parquet.write_table(pyarrow.Table.from_pylist([row | {"price": decimal.Decimal("1.50")}]), "a.parquet")
    (article,) = read_names("a.parquet", text_column="news.body").articles
    assert (article.id, article.text, article.extra) == (1, SAID, {"day": "2024-05-01", "n": None, "price": "1.50"})
    assert "not a readable Parquet" in read("b.parquet", Path("a.parquet").read_bytes()[:-9]).failures[0]


def test_parquet_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "quotex[parquet]" in read("a.parquet", "PAR1").failures[0]


def test_rows_and_aliases():
    write("a.csv", "Nomes\nAlias;Name\nRuí;Rui Lemos\n")
    rows = tables.rows(Path("a.csv"), "csv", lambda names: "Name" in names)
    assert list(rows) == [("line 3", {"Alias": "Ruí", "Name": "Rui Lemos"})]
    assert inputs.aliases(Path("a.csv")) == {"rui": "Rui Lemos"}


PIECES = st.sampled_from([*'""",;|\t\n =ã“', "Rui", "\r\n", "text", SAID])
LETTERS = st.characters(exclude_categories=["Cs", "Cc", "Cn"], exclude_characters="\ufeff")
CELLS = st.lists(PIECES | LETTERS, max_size=6).map("".join)
TEXTS = CELLS.filter(lambda text: text.strip() not in ("", "text") and not markup.has_tags(text))
TABLES = st.tuples(
    st.sampled_from([["text"], ["id", "text"], ["text", "jornal"], ["jornal", "text", "nota"]]),
    st.lists(st.tuples(TEXTS, CELLS), min_size=1, max_size=4),
)


def laid_out(table):
    header, rows = table
    return [header, *([text if name == "text" else other for name in header] for text, other in rows)]


@settings(max_examples=300)
@given(TABLES, st.sampled_from(",;|\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_any_table_from_csv_is_read_exactly_or_gets_a_message(table, separator, quoting):
    outcome = read("a.tsv" if separator == "\t" else "a.csv", written(laid_out(table), separator, quoting=quoting))
    if separator == "\t" and outcome.warnings:
        assert "quotation marks around cells" in outcome.warnings[0]
    else:
        assert outcome.quiet_texts == [text for text, _ in table[1]]


@settings(max_examples=30)
@given(TABLES)
def test_any_table_from_openpyxl_is_read_exactly(table):
    texts = read_workbook(A=laid_out(table)).texts
    assert [text.replace("\r\n", "\n") for text in texts] == [text.replace("\r\n", "\n") for text, _ in table[1]]
