"""The tutorial, followed from start to end as it is written."""

import re
import shlex
import shutil
from collections import Counter

import openpyxl

from quotex import extract_archive
from quotex.support import paths

TUTORIAL = (paths.checkout() / "docs" / "tutorial.md").read_text(encoding="utf-8")
STEP = re.compile(
    r"^```(?P<language>sh|python)\n(?P<code>.*?)^```|^(?P<correction>\| `[^\n]*)", re.DOTALL | re.MULTILINE
)
SAVED = "build/story/saved.jsonl"
WORKBOOK = "build/story/check.xlsx"


def correct(words, column, value):
    workbook = openpyxl.load_workbook(WORKBOOK)
    header, *rows = workbook.active.iter_rows()
    columns = [cell.value for cell in header]
    (row,) = [row for row in rows if words in row[columns.index("text")].value]
    row[columns.index(column)].value = value
    workbook.save(WORKBOOK)


def follow(quotex):
    """Do each step, and return what each command printed."""
    printed = {}
    for step in STEP.finditer(TUTORIAL):
        if step["correction"]:
            correct(*re.findall("`(.*?)`", step["correction"]))
        elif step["language"] == "python":
            exec(step["code"], {})
        else:
            for command in step["code"].replace("\\\n", "").splitlines():
                program, *arguments = shlex.split(command)
                status, out, messages = quotex(*arguments, "--workers", 1)
                assert (program, status) == ("quotex", 0), messages
                assert "warning" not in messages, command
                printed[command] = out.decode()
    return printed


def counts(*sources, **options):
    rows = extract_archive(sources, aliases="examples/aliases.csv", **options).speaker_records()
    return Counter({row["name"]: row["quotations"] for row in rows})


def test_the_tutorial_s_steps_run_and_find_what_it_says(quotex, tmp_path, monkeypatch):
    shutil.copytree(paths.checkout() / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    printed = follow(quotex)

    for output in re.findall(r'(?:--output |write\(")([\w/.]+)', TUTORIAL):
        assert (tmp_path / output).stat().st_size > 0
    assert "Odile Farrant" in printed[f"quotex speakers {SAVED}"].splitlines()[0]
    assert "Zulmira Valadouro" in printed["quotex speakers examples/artigos.csv"]
    (story,) = [out for command, out in printed.items() if "--match" in command]
    assert "not a crown more" in story and "cheaper than another flood" in story

    by_outlet = extract_archive(SAVED, aliases="examples/aliases.csv").speaker_records(by="outlet")
    gazette = [row["name"] for row in by_outlet if row["outlet"] == "Gazette"]
    courier = [row["name"] for row in by_outlet if row["outlet"] == "Courier"]
    assert [gazette[0], courier[0]] == ["Odile Farrant", "Beatrice Tolland"]
    assert "Tobias Wrenfield" not in courier and "Bea Tolland" not in courier

    (listened,) = extract_archive(SAVED).filter(match='"We have listened"').records()
    assert listened["speaker_name"] == "Nerys Achterberg"  # the mistake that the tutorial corrects
    expected = counts(SAVED) + Counter(["Odile Farrant"]) - Counter(["Tobias Wrenfield", "Nerys Achterberg"])
    assert counts(WORKBOOK) == counts(SAVED, corrections=WORKBOOK) == expected
