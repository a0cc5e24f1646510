"""`quotex extract` and `quotex speakers`, on files as users save them."""

import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from distributed import LocalCluster

from quotex.extraction.results import Result
from quotex.support import parallel

FIRST = "“Não há atraso, nem haverá”, disse o prefeito Rui Lemos."
SECOND = 'A juíza Ana Prado afirmou que a obra é "ilegal".\nEla vai recorrer.'
SAID = [["Não há atraso, nem haverá"], ['que a obra é "ilegal"', "ilegal"]]


def records(out):
    return [json.loads(line) for line in out.decode().splitlines()]


def said(out):
    return [[quote["text"] for quote in record["quotes"]] for record in records(out)]


def table(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def articles(tmp_path):
    path = tmp_path / "articles.jsonl"
    path.write_text("".join(json.dumps({"id": n, "text": (FIRST, SECOND)[n % 2]}) + "\n" for n in range(6)))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table([["id", "text"], ["a", FIRST], ["b", SECOND]])),
        (
            "a.csv",
            table([["Clipping, março"], [], ["Data", " Conteúdo "], ["1/3", FIRST], ["", ""], ["2/3", SECOND]], ";"),
        ),
        ("a.csv", "sep=;\r\n" + table([["texto"], [FIRST], [SECOND]], ";")),
        ("a.TSV", table([["body", "id", ""], [FIRST, "a", ""], [SECOND]], "\t")),
        ("a.jsonl", "\r\n\r\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in (FIRST, SECOND))),
        ("a.json", json.dumps([{"content": text} for text in (FIRST, SECOND)], ensure_ascii=False, indent=1)),
    ],
    ids=["clean", "title and semicolons", "one column", "ragged", "jsonl", "json"],
)
def test_every_way_of_saving_gives_the_same_quotations(name, content, encoding, quotex, tmp_path):
    (tmp_path / name).write_bytes(content.encode(encoding))
    status, out, err = quotex("extract", tmp_path / name)
    assert (status, said(out), err) == (0, SAID, "")


def test_workbooks_pages_and_folders(quotex, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Leia-me"])
    sheet = workbook.create_sheet()
    for row in (["Título"], [], ["código", "Texto", "jornal"], [7, FIRST, "Gazeta"]):
        sheet.append(row)
    workbook.save(tmp_path / "a.xlsx")
    filler = "<p>A obra da ponte começou em março do ano passado e já custou dois milhões de reais à cidade.</p>" * 3
    page = f"<html><body><nav>“Assine já”, diz o Menu</nav><article>{filler}<p>{FIRST}</p></article></body></html>"
    (tmp_path / "b.html").write_text(page, encoding="utf-8")
    (tmp_path / "c").mkdir()
    (tmp_path / "c" / "empty.txt").touch()
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\0")
    status, out, err = quotex("extract", tmp_path)
    assert (status, said(out)) == (0, [SAID[0], SAID[0], []])
    row, saved, _ = records(out)
    assert (row["id"], row["jornal"]) == (7, "Gazeta")
    assert saved["article_text"][saved["quotes"][0]["start"] :].startswith("Não há")
    assert "photo.jpg" in err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'\n{"text": 5, ', "a.jsonl, line 2: it is not JSON"),
        ("a.jsonl", b'{"title": "a"}', "line 1: there is no text column among: title"),
        ("a.csv", b"id,title\n1,a", "there is no text column among: id, title; name it with --text-column"),
        ("a.csv", b"body,content\na,b", "both 'body' and 'content'"),
        ("a.csv", b"id,text\n1,a, b", "line 2: it has 3 cells"),
        ("a.csv", b'id,text\n1,"a', "line 2: a cell is wrongly quoted"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("a.txt", b"%PDF-1.4", "a PDF"),
        ("a.xlsx", b"text", "not a readable XLSX"),
        ("a.txt", None, "No such file"),
    ],
)
def test_bad_input_is_named_and_the_rest_is_done(name, content, message, quotex, tmp_path, articles):
    if content:
        (tmp_path / name).write_bytes(content)
    status, out, err = quotex("extract", tmp_path / name, articles)
    assert (status, said(out)) == (1, SAID * 3)
    assert message in err


def test_standard_input_through_python_dash_m():
    done = subprocess.run(
        [sys.executable, "-m", "quotex", "extract"], input=FIRST.encode(), capture_output=True, check=True
    )
    assert said(done.stdout) == SAID[:1]


def test_the_wrong_language_gets_a_warning(quotex, articles):
    assert "does not look like language 'en'" in quotex("extract", "--lang", "en", articles)[2]


def test_sheets_keep_formulas_as_text_and_our_columns_as_ours(quotex, tmp_path):
    (tmp_path / "in.csv").write_text(table([["id", "text", "kind"], ["=1+1", SECOND, "@x"]]), encoding="utf-8")
    for name in ("out.csv", "out.xlsx"):
        assert quotex("extract", tmp_path / "in.csv", "--output", tmp_path / name)[0] == 0
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,")
    (row,) = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8-sig")))
    assert (row["document"], row["kind"], row["input_kind"], row["speaker_name"]) == (
        "'=1+1",
        "mixed",
        "'@x",
        "Ana Prado",
    )
    assert row["sentence"] == SECOND.split("\n")[0]
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_pages_escape_the_user_s_text(quotex, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "<img>", "text": f"<script>x</script> {FIRST}"}))
    page = quotex("extract", tmp_path / "a.jsonl", "--format", "html")[1].decode()
    assert "<script>" not in page and "<img>" not in page
    assert ">Não há atraso, nem haverá</span>" in page


def test_filters(quotex, articles):
    assert said(quotex("extract", articles, "--speaker", "LEMOS")[1])[:2] == [SAID[0], []]
    assert said(quotex("extract", articles, "--kind", "direct")[1])[:2] == [SAID[0], ["ilegal"]]
    assert said(quotex("extract", articles, "--kind", "mixed")[1])[:2] == [[], SAID[1]]
    assert said(quotex("extract", articles, "--min-confidence", 1)[1])[:2] == [[], []]


def test_speakers_with_an_alias_list(quotex, articles, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias;name\nana prado;Ana Prado Reis\n")
    ranking = records(quotex("speakers", articles, "--aliases", tmp_path / "aliases.csv")[1])
    assert [list(row.values())[:4] for row in ranking] == [["Ana Prado Reis", 3, 15, 3], ["Rui Lemos", 3, 15, 3]]


def test_an_interrupted_run_resumes_with_nothing_lost_or_repeated(quotex, articles, tmp_path, monkeypatch):
    expected, output, real, seen = quotex("extract", articles)[1], tmp_path / "out.jsonl", Result.of, []

    def interrupted_once(choice, article):
        seen.append(article.id)
        if len(seen) == 4:
            raise KeyboardInterrupt
        return real(choice, article)

    monkeypatch.setattr(Result, "of", interrupted_once)
    assert quotex("extract", articles, "--output", output, "--workers", 1)[0] == 130
    (journal,) = tmp_path.glob(".*journal")
    journal.write_bytes(journal.read_bytes()[:-9])  # as a kill in the middle of a line leaves it
    assert quotex("extract", articles, "--output", output, "--workers", 1)[0] == 0
    assert seen == [0, 1, 2, 3, 2, 3, 4, 5]
    assert output.read_bytes() == expected
    assert not journal.exists()


def test_output_never_destroys_an_input_or_an_earlier_result(quotex, articles, tmp_path):
    before = articles.read_bytes()
    assert quotex("extract", articles, "--output", articles)[0] == 1
    assert quotex("extract", tmp_path / "misspelt.txt", "--output", articles)[0] == 1
    assert quotex("extract", tmp_path, "--output", articles)[0] == 1
    assert articles.read_bytes() == before


def test_a_dask_cluster_gives_the_same_lines(quotex, articles, monkeypatch):
    monkeypatch.setattr(parallel, "_BATCH_SIZE", 300)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        status, out, _ = quotex("extract", articles, "--scheduler", cluster.scheduler_address)
    assert (status, out) == (0, quotex("extract", articles, "--workers", 1)[1])
