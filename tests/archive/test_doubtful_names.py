"""A much-quoted speaker's doubtful quotations stay out of their group, and every output says so."""

import csv
import io

import pytest

from quotex.speakers.groups import MUCH_QUOTED
from tests.invented import lines, result, save

NAME = "Rui Lemos"


def archive(path, sure):
    articles = [result(NAME, "Lemos", id=n, words=f"Dia {n}", name_confidence=0.95) for n in range(sure)]
    return save(path / "saved.jsonl", [*articles, result("Lemos", id="doubtful", name_confidence=0.7)])


def rows(out):
    return list(csv.DictReader(io.StringIO(out.decode("utf-8-sig"))))


@pytest.mark.parametrize("sure", [MUCH_QUOTED - 1, MUCH_QUOTED])
def test_only_a_much_quoted_speaker_loses_a_doubtful_quotation(sure, quotex, tmp_path):
    saved = archive(tmp_path, sure)
    is_held_back = sure == MUCH_QUOTED
    _, out, closing = quotex("speakers", saved)
    assert [row["quotations"] for row in lines(out)] == [MUCH_QUOTED]
    assert ("the unnamed include 1 with a doubtful name" in closing) == is_held_back
    _, out, warnings = quotex("extract", saved, "--speaker", NAME, "--format", "csv")
    assert len(rows(out)) == MUCH_QUOTED
    assert ("is a doubtful name in 1 more" in warnings) == is_held_back


def test_a_held_back_quotation_keeps_its_name_and_is_found_by_words(quotex, tmp_path):
    last = rows(quotex("extract", archive(tmp_path, MUCH_QUOTED), "--speaker", "Lemos", "--format", "csv")[1])[-1]
    assert (last["document"], last["speaker_name"], last["speaker_group"]) == ("doubtful", "Lemos", "")


@pytest.mark.parametrize(("typed", "expected"), [("", MUCH_QUOTED), (NAME, MUCH_QUOTED + 1)])
def test_a_sheet_ranks_alike_until_the_user_files_the_quotation(typed, expected, quotex, tmp_path):
    sheet = rows(quotex("extract", archive(tmp_path, MUCH_QUOTED), "--format", "csv")[1])
    sheet[-1]["speaker_group"] = typed
    with (tmp_path / "sheet.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(sheet[0]))
        writer.writeheader()
        writer.writerows(sheet)
    assert [row["quotations"] for row in lines(quotex("speakers", tmp_path / "sheet.csv")[1])] == [expected]


def test_the_page_counts_them(quotex, tmp_path):
    page = quotex("speakers", archive(tmp_path, MUCH_QUOTED), "--format", "html")[1].decode()
    assert "They include 1 with a doubtful name of a much-quoted speaker." in page
