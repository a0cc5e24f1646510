"""A sheet that a user corrects, saves from a spreadsheet and gives back."""

import csv
import io
import json

import openpyxl
import pytest

from quotex import QuotexError
from quotex.archive.checked import checked_articles
from tests.archive.conftest import LULA, MIXED
from tests.invented import lines, result, save

# By row: one of Lula's is Ana Prado's, one of hers is no quotation, and the one with no name is Lula's.
EDITS = {1: {"speaker_name": "ana prado "}, 4: {"wrong": "x"}, 5: {"speaker_name": "Lula", "wrong": "não"}}


def resave(path, edits=None, separator=",", encoding="utf-8-sig"):
    """Edit a CSV sheet, and save it as a spreadsheet may: sorted, with ids as numbers, and in its own dialect."""
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    for number, row in enumerate(rows):
        row.update((edits or {}).get(number, {}), document=row["document"].lstrip("0"))
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(sorted(rows, key=lambda row: row["text"]))
    return path


def counts(out):
    return {row["name"]: row["quotations"] for row in lines(out)}


@pytest.fixture
def sheet(quotex, saved, tmp_path):
    assert quotex("extract", saved, "-o", tmp_path / "sheet.csv")[0] == 0
    return tmp_path / "sheet.csv"


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
@pytest.mark.parametrize("flags", [[], ["--kind", "direct"], ["--by", "jornal"], ["--match", "pontes"]])
def test_an_untouched_sheet_ranks_as_its_articles_do(suffix, flags, quotex, saved, tmp_path):
    def without_reasons(out):
        return [row | {"merged": None} for row in lines(out)]

    path = tmp_path / f"sheet.{suffix}"
    quotex("extract", saved, "-o", path)
    status, out, err = quotex("speakers", path, *flags)
    assert (status, "warning" in err) == (0, False)
    assert without_reasons(out) == without_reasons(quotex("speakers", saved, *flags)[1]) != []


def test_a_sheet_that_is_read_and_written_again_is_the_same(quotex, sheet):
    assert quotex("extract", sheet, "--format", "csv")[1] == sheet.read_bytes()


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_corrections_count_in_the_sheet_alone_and_over_the_archive(separator, encoding, quotex, sheet, saved):
    resave(sheet, EDITS, separator, encoding)
    for inputs in ([sheet], [saved, "--corrections", sheet]):
        status, out, err = quotex("speakers", *inputs)
        assert (status, counts(out)) == (0, {LULA: 3, "Ana Prado": 2})
        assert "6 quotations found besides 1 marked as wrong, of which 1 with no named speaker" in err


def test_a_corrected_workbook_reaches_the_page(quotex, saved_with_text, tmp_path):
    path = tmp_path / "sheet.xlsx"
    quotex("extract", saved_with_text, "--speaker", LULA, "-o", path)
    workbook = openpyxl.load_workbook(path)
    columns = [cell.value for cell in workbook.active[1]]
    workbook.active.cell(2, columns.index("speaker_name") + 1, "Eva Nunes")
    workbook.active.cell(3, columns.index("wrong") + 1, True)
    workbook.save(path)
    flags = [saved_with_text, "--corrections", path]
    assert counts(quotex("speakers", *flags)[1]) == {"Ana Prado": 2, "Eva Nunes": 1, LULA: 1}
    assert b"Eva Nunes" in quotex("speakers", *flags, "--format", "html")[1]


def test_a_new_name_drops_what_was_said_of_the_old_one(quotex, sheet, saved):
    resave(sheet, {3: {"speaker_name": "Rui Lemos", "speaker_role": "juiz"}})
    quotes = lines(quotex("extract", saved, "--corrections", sheet)[1])[3]["quotes"]
    fields = ("name", "name_confidence", "role", "affiliation", "gender", "corrected")
    assert [[quote["speaker"][field] for field in fields] for quote in quotes[1:3]] == [
        ["Rui Lemos", None, "juiz", None, None, True],
        ["Ana Prado", 0.6, "prefeita", "Recife", "f", False],
    ]


def test_a_blank_name_is_nobody_and_a_changed_group_moves_only_its_row(quotex, sheet):
    resave(sheet, {0: {"speaker_name": ""}, 1: {"speaker_group": "Fábio Lula"}})
    assert counts(quotex("speakers", sheet)[1]) == {"Ana Prado": 2, "Fábio Lula": 1, LULA: 1}


def test_letters_that_the_encoding_lacks_are_no_correction(quotex, tmp_path):
    path = tmp_path / "sheet.csv"
    quotex("extract", save(tmp_path / "a.jsonl", [result("Ayşe Doğan")]), "-o", path)
    assert counts(quotex("speakers", resave(path, encoding="cp1252"))[1]) == {"Ayşe Doğan": 1}


@pytest.mark.parametrize(
    ("edit", "status", "message"),
    [
        ({"speaker": "Eva"}, 0, "the change in 'speaker' is not used; correct 'speaker_name'"),
        ({"speaker_gender": "mulher"}, 0, "'mulher' is not used; 'speaker_gender' takes f or m"),
        ({"quotex": ""}, 1, "only rows that quotex wrote can be read back"),
        ({"quotex": '{"version":1,"id"'}, 1, "cell was changed or cut"),
    ],
)
def test_a_change_that_cannot_be_used_is_named(edit, status, message, quotex, sheet, saved):
    resave(sheet, {0: edit})
    for inputs in ([sheet], [saved, "--corrections", sheet]):
        found, _, err = quotex("speakers", *inputs)
        assert (found, message in err) == (status, True)


def test_corrections_of_other_articles_or_of_no_sheet_are_named(quotex, sheet, saved, tmp_path):
    other = save(tmp_path / "other.jsonl", [result("Rui Lemos", id="002")])
    _, out, err = quotex("speakers", other, "--corrections", resave(sheet, EDITS))
    assert (counts(out), "3 corrected rows match no quotation" in err) == ({"Rui Lemos": 1}, True)
    assert "is not a sheet from `quotex extract`" in quotex("speakers", other, "--corrections", saved)[2]


def test_a_corrected_sheet_is_never_overwritten(quotex, sheet, saved):
    assert quotex("extract", saved, "-o", resave(sheet))[0] == 0
    before = resave(sheet, EDITS).read_bytes()
    status, _, err = quotex("extract", saved, "-o", sheet)
    assert (status, "has corrections" in err, sheet.read_bytes()) == (1, True, before)


def test_training_gets_each_text_with_what_the_user_made_of_its_pieces(sheet, results, saved_with_text, tmp_path):
    resave(sheet, EDITS)
    articles = tmp_path / "articles.jsonl"
    articles.write_text("".join(json.dumps({"text": item.article.text}) + "\n" for item in results))
    for paths in ([saved_with_text], [articles]):
        found = {article.id: article for article in checked_articles(paths, [sheet], pytest.fail)}
        assert found["004"].text == MIXED
        assert [(piece.quotation.text, piece.marked_wrong) for piece in found["004"].pieces] == [
            ("A obra […] nova", False),
            ("acaba hoje", False),
            ('que foi "um milagre" de verão', True),
            ("um milagre", True),
        ]
        renamed = [piece for article in found.values() for piece in article.pieces if piece.name_changed]
        assert sorted(piece.quotation.speaker.name for piece in renamed) == ["Lula", "ana prado"]
    with pytest.raises(QuotexError, match="--with-text"):
        checked_articles([sheet], [], pytest.fail)


def test_a_sheet_with_text_is_enough_to_train_on(quotex, saved_with_text, results, tmp_path):
    quotex("extract", saved_with_text, "--with-text", "-o", tmp_path / "sheet.csv")
    found = checked_articles([tmp_path / "sheet.csv"], [], pytest.fail)
    assert [article.text for article in found] == [item.article.text for item in results]
