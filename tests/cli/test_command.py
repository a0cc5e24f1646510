"""`quotex extract` and `quotex speakers`, from articles to outputs."""

import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from distributed import LocalCluster

import quotex as library
from quotex import cli, systems
from quotex.cli import extract
from quotex.extraction.interface import ModelSpec
from quotex.support import parallel
from quotex.support.paths import MODELS
from tests.cli.conftest import ENGLISH, FIRST, SAID, SECOND, said
from tests.invented import lines


def test_a_line_keeps_the_released_keys_first_and_the_run_is_accounted_for(quotex, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "a.jsonl").write_text(json.dumps({"id": "a", "text": FIRST, "lang": "pt-BR", "quotex": 1}) + "\n{\n")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\0")
    status, out, err = quotex("extract", folder)
    (record,) = lines(out)
    assert list(record) == ["id", "quotes", "lang", "input_quotex", "quotex"]
    (quote,) = record["quotes"]
    assert list(quote) == ["kind", "start", "end", "text", "confidence", "cue", "speaker", "sentence"]
    assert (
        " ".join(quote["speaker"]) == "start end text name name_confidence type role affiliation gender group corrected"
    )
    assert [quote] == [found.to_json() for found in library.extract(FIRST)]
    assert (status, err.splitlines()[-1]) == (1, "quotex: 1 document read, 1 passed over, 1 failed; 1 quotation found")


def test_standard_input_through_python_dash_m_and_back_in():
    def run(command, given):
        return subprocess.run([sys.executable, "-m", "quotex", command], input=given, capture_output=True).stdout

    out = run("extract", FIRST.encode())
    assert said(out) == SAID[:1]
    assert [row["name"] for row in lines(run("speakers", out))] == ["Rui Lemos"]


def test_jsonl_is_written_before_the_input_is_all_read(quotex, articles, monkeypatch):
    events = []
    read = extract.inputs.Reader.read
    monkeypatch.setattr(extract.inputs.Reader, "read", lambda *given: (events.append("r") or a for a in read(*given)))
    monkeypatch.setattr(extract.outputs, "to_record", lambda *given: events.append("w"))
    quotex("extract", articles, "--workers", 1, "--match", "obra")
    assert "".join(events) == "rw" * 6


@pytest.mark.parametrize("flags", [[], ["--kind", "direct"], ["--match", "obra"], ["--by", "jornal"]])
def test_saved_results_answer_as_the_articles_do(flags, quotex, articles, tmp_path):
    saved = tmp_path / "saved.jsonl"
    quotex("extract", articles, "-o", saved)
    assert quotex("speakers", saved, *flags)[1] == quotex("speakers", articles, *flags)[1] != b""
    if "--by" not in flags:
        flags = [*flags, "--format", "csv"]
        assert quotex("extract", saved, *flags)[1] == quotex("extract", articles, *flags)[1]


def test_articles_and_saved_results_mix_in_order(quotex, articles, tmp_path):
    quotex("extract", articles, "-o", tmp_path / "saved.jsonl")
    (tmp_path / "new.jsonl").write_text(json.dumps({"id": "new", "text": FIRST, "quotes": ["somebody's own"]}))
    out = quotex("extract", tmp_path / "new.jsonl", tmp_path / "saved.jsonl")[1]
    assert said(out) == [SAID[0], *SAID * 3]
    assert lines(out)[0]["input_quotes"] == ["somebody's own"]


def test_python_reads_the_same_files_and_ranks_the_same(quotex, articles):
    read = list(library.read_articles(articles))
    assert read[1] == library.Article(1, SECOND, {"jornal": "Folha"})
    ranking = [row.to_json() for row in library.extract_archive(read).ranking().rows]
    assert ranking == lines(quotex("speakers", articles)[1]) != []


def test_the_wrong_language_gets_a_warning_also_late_in_a_text(quotex, articles, tmp_path):
    assert "does not look like language 'en'" in quotex("extract", "--lang", "en", articles)[2]
    portuguese = "A obra da ponte começou em março do ano passado e já custou dois milhões à cidade.\n\n" * 40
    (tmp_path / "both.txt").write_text(portuguese + f"{ENGLISH}\n\n" * 14, encoding="utf-8")
    assert "both.txt does not look like language 'pt', but like English" in quotex("extract", tmp_path / "both.txt")[2]


def test_auto_chooses_a_language_for_each_document_and_says_which(quotex, tmp_path):
    path = tmp_path / "both.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in (FIRST, ENGLISH, "12 34")))
    _, out, err = quotex("extract", path, "--lang", "auto")
    assert [record["lang"] for record in lines(out)] == ["pt", "en", "pt"]
    assert lines(out)[1]["quotes"] == [found.to_json() for found in library.extract(ENGLISH, "en")] != []
    assert "both.jsonl:3 shows no language; it was read as Portuguese" in err
    sheet = quotex("extract", path, "--lang", "auto", "--format", "csv")[1].decode("utf-8-sig")
    assert [row["lang"] for row in csv.DictReader(io.StringIO(sheet))] == ["pt", "en"]
    status, _, err = quotex("extract", path, "--lang", "auto", "--model", MODELS / "joint-en.npz")
    assert (status, "knows only the language 'en'" in err) == (1, True)


def test_the_large_model_runs_in_one_process_unless_more_are_asked_for(monkeypatch):
    monkeypatch.setattr(extract.cluster, "cores", lambda: 8)
    assert [extract._usual_workers(ModelSpec.of("pt", model)) for model in (systems.LARGE, None)] == [1, 8]


def test_sheets_keep_formulas_as_text_and_our_columns_as_ours(quotex, tmp_path):
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": "=1+1", "text": SECOND, "kind": "@x", "wrong": "yes"}))
    for name in ("out.csv", "out.xlsx"):
        assert quotex("extract", tmp_path / "in.jsonl", "--output", tmp_path / name)[0] == 0
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument,")
    (row,) = csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8-sig")))
    columns = ("document", "kind", "input_kind", "speaker_name", "input_wrong", "wrong")
    assert [row[column] for column in columns] == ["'=1+1", "mixed", "'@x", "Ana Prado", "yes", ""]
    assert row["sentence"] == SECOND.split("\n")[0]
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_filters_on_pieces(quotex, articles):
    assert said(quotex("extract", articles, "--speaker", "LEMOS")[1])[:2] == [SAID[0], []]
    assert said(quotex("extract", articles, "--speaker", "Rui", "--speaker", "Ana")[1])[:2] == SAID
    assert said(quotex("extract", articles, "--kind", "direct")[1])[:2] == [SAID[0], ["ilegal"]]
    assert said(quotex("extract", articles, "--kind", "mixed")[1])[:2] == [[], SAID[1]]


def test_alias_tables_add_up_and_must_agree(quotex, articles, tmp_path):
    tables = {"a.csv": "ana prado;Ana Prado Reis", "b.csv": "Rui Lemos;R. Lemos", "c.csv": "Ana Prado;Ana P."}
    for name, row in tables.items():
        (tmp_path / name).write_text(f"alias;name\n{row}\n")
    flags = [articles, "--aliases", tmp_path / "a.csv", "--aliases"]
    ranking = lines(quotex("speakers", *flags, tmp_path / "b.csv")[1])
    assert [list(row.values())[:4] for row in ranking] == [["Ana Prado Reis", 3, 15, 3], ["R. Lemos", 3, 15, 3]]
    assert "stands for 'Ana Prado Reis' in an earlier table" in quotex("speakers", *flags, tmp_path / "c.csv")[2]


@pytest.mark.parametrize(
    "flags",
    [["--lang", "pt", "--lang", "en"], ["-o", "a.csv", "--output", "b.csv"], ["--text-column=a", "--text-column=b"]],
)
def test_a_flag_that_takes_one_value_refuses_two(flags, capsys):
    with pytest.raises(SystemExit):
        cli.parser().parse_args(["extract", *flags])
    assert "takes one value, but was given two" in capsys.readouterr().err


def test_no_control_character_reaches_standard_error(quotex, tmp_path, capfdbinary):
    (tmp_path / "a.csv").write_text("a\x1b[2J,b\n1,2\n")
    (tmp_path / "b.jsonl").write_text(json.dumps({"id": "\x1b[2J\nquotex: \x9b\u202e", "text": ENGLISH}))
    messages = [
        quotex("extract", tmp_path / "a.csv")[2],
        quotex("extract", tmp_path / "b.jsonl")[2],
        quotex("extract", tmp_path / "\x1b[2J.txt")[2],
        quotex("extract", tmp_path / "a.csv", "-o", tmp_path / "\x1b[2J")[2],
    ]
    with pytest.raises(SystemExit):
        quotex("extract", "--\x1b[2J")
    for message in [*messages, capfdbinary.readouterr().err.decode()]:
        assert r"\x1b[2J" in message
        assert message.replace("\n", "").isprintable()
    assert len(messages[1].splitlines()) == 2


def test_a_dask_cluster_gives_the_same_lines(quotex, articles, monkeypatch):
    monkeypatch.setattr(parallel, "_BATCH_SIZE", 300)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        status, out, _ = quotex("extract", articles, "--scheduler", cluster.scheduler_address)
    assert (status, out) == (0, quotex("extract", articles, "--workers", 1)[1])


def test_a_filtered_listing_does_not_say_that_an_article_has_no_quotations(quotex, tmp_path):
    (tmp_path / "a.txt").write_text('"Não há atraso", disse Rui Lemos.', encoding="utf-8")
    (tmp_path / "b.txt").write_text('"A ponte abre hoje", disse Ana Prado.', encoding="utf-8")
    status, out, _ = quotex("extract", tmp_path / "a.txt", tmp_path / "b.txt", "--match", "ponte", "--format", "text")
    assert status == 0
    assert b"b.txt" in out
    assert b"a.txt" not in out
