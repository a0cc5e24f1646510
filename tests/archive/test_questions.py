"""Rankings and filters over saved results, by the command and in Python."""

import csv
import io
import json
import subprocess
import sys

import pytest

import quotex as library
from tests.archive.conftest import LULA
from tests.invented import lines, result, save


def sheet(out):
    return list(csv.DictReader(io.StringIO(out.decode("utf-8-sig"))))


def test_a_ranking_row_and_the_closing_line(quotex, saved):
    status, out, err = quotex("speakers", saved)
    first, second = lines(out)
    assert list(first.items())[:5] == [
        ("name", LULA),
        ("quotations", 3),
        ("words", 10),
        ("articles", 3),
        ("also_written", ["Lula"]),
    ]
    assert first["merged"] == [{"name": "Lula", "quotations": 2, "reason": "linked in 1 article"}]
    assert [second[key] for key in ("type", "role", "affiliation")] == ["person", "prefeita", "Recife"]
    assert (status, err) == (
        0,
        "quotex: 6 documents read, 0 passed over, 0 failed; 7 quotations found, of which 2 with no named speaker "
        "and 4 with no marked gender; 6 documents came from saved results\n",
    )


@pytest.mark.parametrize("filters", [[], ["--kind", "direct"], ["--min-confidence", 0.8], ["--match", "hoje"]])
def test_a_ranked_name_gives_as_many_rows_as_the_ranking_says(filters, quotex, saved):
    ranking = lines(quotex("speakers", saved, *filters)[1])
    assert ranking
    for row in ranking:
        rows = sheet(quotex("extract", saved, "--speaker", row["name"], "--format", "csv", *filters)[1])
        assert [found["speaker_group"] for found in rows] == [row["name"]] * row["quotations"]


def test_a_name_keeps_its_meaning_beside_the_group(quotex, saved):
    speaker = lines(quotex("extract", saved, "--group")[1])[1]["quotes"][0]["speaker"]
    assert (speaker["name"], speaker["group"]) == ("Lula", LULA)


@pytest.mark.parametrize(
    ("filters", "documents"),
    [
        (["--speaker", "inacio"], ["001"]),
        (["--speaker", "ele"], ["005"]),
        (["--speaker", LULA.upper(), "--speaker", "prado"], ["001", "002", "3", "004", "004"]),
        (["--kind", "mixed", "--kind", "indirect"], ["004"]),
        (["--kind", "direct", "--kind", "indirect"], ["001", "002", "3", "004", "004", "005", "006"]),
        (["--match", "ponte"], ["002"]),
        (["--match", "VERAO ela"], ["004"]),
        (["--match", '"segura ponte"'], []),
        (["--match", '"ponte e segura"', "--match", "roubo"], ["002", "006"]),
        (["--match", "choveu"], []),
    ],
)
def test_filters(filters, documents, quotex, saved):
    status, out, err = quotex("extract", saved, "--format", "csv", *filters)
    assert (status, [row["document"] for row in sheet(out)]) == (0, documents)
    assert f"7 quotations found, {len(documents)} kept by the filters" in err


@pytest.mark.parametrize("command", ["extract", "speakers"])
def test_a_speaker_who_is_nobody_brings_near_names(command, quotex, saved):
    _, out, err = quotex(command, saved, "--speaker", "Ana Pardo", "--format", "csv")
    assert sheet(out) == []
    assert "no speaker matches 'Ana Pardo'; did you mean 'Ana Prado'?" in err


def test_a_ranked_name_that_others_share_selects_its_own_row_and_says_so(quotex, tmp_path):
    path = save(tmp_path / "a.jsonl", [result("Silva", id=1), result("Ana Silva", id=2)])
    _, out, err = quotex("speakers", path, "--speaker", "Silva")
    assert [row["name"] for row in lines(out)] == ["Silva"]
    assert "selects that speaker alone, and not 'Ana Silva'" in err


@pytest.mark.parametrize(
    ("by", "values"),
    [
        ("jornal", ["Folha", "Folha", "Gazeta", "Gazeta", None]),
        ("data:month", ["2024-03", "2024-03", "2024-04", "2024-04", None]),
        ("month", ["2024-03", "2024-03", "2024-04", "2024-04", None]),
        ("speaker_gender", ["f", "m", None, None]),
        ("speaker_type", ["person", "person", None, None]),
    ],
)
def test_a_split_drops_no_quotation(by, values, quotex, saved):
    rows = lines(quotex("speakers", saved, "--by", by)[1])
    assert [row[by] for row in rows] == values
    assert sum(row["quotations"] for row in rows) == 7
    assert sum(row["quotations"] for row in rows if row["name"] is None) == 2


def test_a_split_in_a_sheet_and_a_listing(quotex, saved):
    rows = sheet(quotex("speakers", saved, "--by", "jornal", "--format", "csv")[1])
    assert [(row["jornal"], row["name"], row["quotations"]) for row in rows[:2]] == [
        ("Folha", LULA, "2"),
        ("Folha", "", "1"),
    ]
    listing = quotex("speakers", saved, "--by", "jornal", "--format", "text")[1].decode()
    assert listing.index("jornal: Gazeta") < listing.index("Ana Prado  [person, prefeita, Recife]")


def test_a_split_by_a_nested_a_clashing_or_an_unknown_column(quotex, tmp_path):
    path = save(tmp_path / "a.jsonl", [result("Rui", extra={"name": "Gazeta", "source": {"city": "Recife"}})])
    (row,) = lines(quotex("speakers", path, "--by", "name", "--by", "source.city")[1])
    assert (row["name"], row["input_name"], row["source.city"]) == ("Rui", "Gazeta", "Recife")
    status, _, err = quotex("speakers", path, "--by", "outlet")
    assert (status, "No article has a column 'outlet' to split by. Choose among: name, source" in err) == (1, True)


def test_the_speaker_s_facts_follow_the_user_s_columns(quotex, saved):
    row = sheet(quotex("extract", saved, "--format", "csv")[1])[3]
    assert list(row.items())[9:18] == [
        ("confidence", "0.9"),
        ("jornal", "Gazeta"),
        ("data", "2024-03-05"),
        ("speaker_name_confidence", "0.6"),
        ("speaker_type", "person"),
        ("speaker_role", "prefeita"),
        ("speaker_affiliation", "Recife"),
        ("speaker_gender", "f"),
        ("speaker_group", "Ana Prado"),
    ]


def test_a_higher_threshold_withholds_saved_names(quotex, saved):
    assert [row["name"] for row in lines(quotex("speakers", saved, "--min-name-confidence", 0.9)[1])] == [LULA]


def test_saved_results_give_the_same_sheet_and_lines_with_or_without_their_text(quotex, saved, saved_with_text):
    for flags in (["--format", "csv"], ["--format", "csv", "--kind", "direct"], ["--format", "jsonl"]):
        assert quotex("extract", saved, *flags)[1] == quotex("extract", saved_with_text, *flags)[1]
    assert lines(quotex("extract", saved_with_text, "--with-text")[1]) == lines(saved_with_text.read_bytes())
    assert "6 articles were saved without their text" in quotex("extract", saved, "--with-text")[2]


def test_saved_results_load_no_model(saved):
    script = "import sys; from quotex import cli; cli.main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "speakers", saved], capture_output=True, text=True)
    assert "Ana Prado" in done.stdout
    assert {"numpy", "onnxruntime", "quotex.joint.model", "jinja2", "openpyxl"}.isdisjoint(done.stdout.split())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda record: record["quotex"].update(version=99), "upgrade quotex"),
        (lambda record: record["quotes"][0].pop("start"), "damaged"),
        (lambda record: record["quotes"][0]["speaker"].update(name=7), "damaged"),
        (lambda record: record.pop("quotex"), "not a saved result"),
    ],
)
def test_a_bad_saved_line_is_named_and_the_rest_is_ranked(change, message, quotex, saved):
    records = lines(saved.read_bytes())
    change(records[1])
    saved.write_text("".join(json.dumps(record) + "\n" for record in records))
    status, out, err = quotex("speakers", saved)
    assert (status, [row["quotations"] for row in lines(out)]) == (1, [2, 2])
    assert "line 2" in err and message in err and "5 documents read, 0 passed over, 1 failed" in err


def test_results_that_come_twice_are_named(quotex, saved, saved_with_text):
    assert "001 comes twice" in quotex("speakers", saved, saved_with_text)[2]


def test_python_gives_what_the_command_does(quotex, saved, tmp_path):
    archive = library.extract_archive(saved, aliases={"Ana Prado": "Ana P."})
    (tmp_path / "aliases.csv").write_text("alias,name\nAna Prado,Ana P.\n")
    flags = [saved, "--aliases", tmp_path / "aliases.csv", "--format", "csv"]
    archive.filter(speaker="Ana P.").filter(kind="direct").write(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == quotex("extract", *flags, "--speaker", "Ana P.", "--kind", "direct")[1]
    archive.write_speakers(tmp_path / "b.csv", by="jornal")
    assert (tmp_path / "b.csv").read_bytes() == quotex("speakers", *flags, "--by", "jornal")[1]
    with pytest.raises(library.QuotexError, match="one of the inputs"):
        archive.write(saved)


def test_pandas_takes_the_records(saved):
    pandas = pytest.importorskip("pandas")
    archive = library.extract_archive([saved])
    quotations = pandas.DataFrame(archive.records())
    assert quotations.groupby("speaker_group").size().to_dict() == {LULA: 3, "Ana Prado": 2}
    speakers = pandas.DataFrame(archive.speaker_records(by="jornal"))
    assert speakers.groupby("jornal")["quotations"].sum().to_dict() == {"Folha": 3, "Gazeta": 3}


def test_python_names_what_it_cannot_read(saved, tmp_path):
    with pytest.warns(library.QuotexWarning, match="missing.txt"):
        archive = library.extract_archive([saved, tmp_path / "missing.txt"])
    assert (len(archive), len(archive.failures)) == (6, 1)
    with pytest.raises(library.QuotexError, match="Nothing could be read"), pytest.warns(library.QuotexWarning):
        library.extract_archive(tmp_path / "missing.txt")
