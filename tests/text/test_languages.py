import ast
import json
import shutil
import subprocess
import sys

import pytest

from quotex.support.paths import PACKAGE
from quotex.text import lang
from quotex.text.lang import LANGUAGES, RELEASED, WordLists, guessing, lexicon
from tests.conftest import released

PORTUGUESE = "A obra da ponte não vai atrasar, disse o prefeito em uma entrevista ao jornal.\n\n"
ENGLISH = "The mayor said that the work on the bridge is on time, and that it will open.\n\n"
SPANISH = "El alcalde dijo que las obras del puente van bien y que se abrirá muy pronto.\n\n"


def test_a_language_has_its_own_tokeniser_and_an_unknown_one_a_plain_default():
    def words(code):
        return [token.text for token in lang.get(code).tokenise("no país")]

    assert words("pt") == ["em", "o", "país"]
    assert words("en") == words("es") == ["no", "país"]
    assert lang.get("es").code == "es" and not lang.get("es").speech_verbs


@pytest.mark.parametrize(
    ("code", "verbs"),
    [("en", "denies denied agreeing stresses vowed said"), ("pt", "sublinhou referiu realça rebateram admite dizia")],
)
def test_speech_verbs_are_inflected(code, verbs):
    assert set(verbs.split()) <= lang.get(code).speech_verbs


def test_only_words_that_show_a_gender_mark_one():
    english = lang.get("en").gender_marks
    portuguese = lang.get("pt").gender_marks
    assert [english.get(word) for word in ("spokeswoman", "mr", "dr", "chairman", "mary")] == ["f", "m", *[None] * 3]
    assert [portuguese.get(word) for word in ("dona", "o", "presidente", "sua", "maria")] == ["f", "m", *[None] * 3]


@pytest.mark.parametrize("lists", [RELEASED, *map(WordLists.of, LANGUAGES.values())])
def test_word_lists_are_in_lower_case_and_survive_json(lists):
    stored = json.dumps(lists.to_json(), ensure_ascii=False)
    assert stored == stored.lower()
    assert WordLists.from_json(json.loads(stored)) == lists


def test_the_frozen_lists_are_those_of_the_release():
    then = {}
    exec(compile(ast.parse(released("quotex/text/lexicon.py")), "lexicon", "exec"), then)
    for name in ("SPEECH_VERBS", "PRONOUNS", "ARTICLES", "PREPOSITIONS", "NAME_LINKS", "TITLES"):
        assert getattr(RELEASED, name.lower()) == getattr(lexicon, name) == then[name]


def test_editing_a_language_changes_no_shipped_model_and_no_frozen_list(tmp_path):
    script = """
import json, quotex
from quotex.text import lang
text = 'The deal is off, Ann Lee mumbled. "We tried," Gov. Tom Ray, the mayor, mumbled. "No," she said.'
print("mumbled" in lang.get("en").speech_verbs)
print(quotex.extract(text, lang="en"), json.dumps(lang.RELEASED.to_json()))
"""
    copy = tmp_path / "quotex"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("models", "labels"))
    (copy / "models").symlink_to(PACKAGE / "models")

    def run():
        done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    before = run()
    english = copy / "text" / "lang" / "english.py"
    edited = english.read_text("utf-8").replace(" says said ", " mumbled ").replace(" gov ", " ").replace("she ", "")
    english.write_text(edited, "utf-8")
    after = run()
    assert [before[0], after[0]] == ["False", "True"]
    assert "We tried" in before[1]
    assert after[1] == before[1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PORTUGUESE * 200, None),
        (PORTUGUESE * 40 + ENGLISH * 3 + PORTUGUESE * 40, None),
        (PORTUGUESE * 40 + "Rui Lemos, Ana Reis, Ivo Sá, " * 50, None),
        ("Rui Lemos", None),
        (ENGLISH, ("en", True)),
        (SPANISH * 3, (None, True)),
        (PORTUGUESE * 40 + ENGLISH * 80, ("en", True)),
        (PORTUGUESE * 300 + ENGLISH * 12 + PORTUGUESE * 40, ("en", False)),
        (PORTUGUESE * 300 + SPANISH * 15, (None, False)),
    ],
    ids=range(9),
)
def test_another_language_is_noticed_anywhere_in_a_text(text, expected):
    assert guessing.mismatch(text, "pt") == expected
    assert lexicon.is_plainly_not(text, "pt") == (expected is not None)
    assert guessing.mismatch(text, "es") is None


@pytest.mark.parametrize(
    ("text", "code"),
    [(PORTUGUESE, "pt"), (ENGLISH, "en"), ('"Never," Ann says.', "en"), ('"Nunca", frisou Rui.', "pt"), ("12", None)],
)
def test_the_likeliest_language(text, code):
    assert guessing.likeliest(text) == code
