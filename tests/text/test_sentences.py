import pytest

from quotex.text import lang
from quotex.text.sentences import sentence_breaks, sentences, token_sentence_starts
from quotex.text.tokens import sentence_starts

# A bar stands where a sentence ends.
CASES = [
    ("en", "Gov. Ann Lee met Mrs. Ray and Lt. Col. Fox.| They left."),
    ("en", "J. K. Smith and George F. Will met Ann A. Lee at 9 a.m. Tuesday.| It rained."),
    ("en", "The U.S. Senate voted.| She lives in the U.S.| The firm is Acme Inc.| “We left,” it said."),
    ("en", 'He said no.| Then No. 10 replied on Jan. 5.| 300 people came.| "Why?" Ann Lee asked.'),
    ("en", '"It is in the U.S."| Ann Lee left.| "Why?"| Nobody knew... but he did!| (So it goes.)| Fine.'),
    ("en", "A headline|\r\n \r\nA wrapped\r\nline with Mr.|\n\nthen more"),
    ("pt", "A Dra. Ana e o sr. Rui citaram o art. 5 na av. Brasil.| «Não há atraso.»| Érica saiu."),
    ("pt", "— Vai atrasar? — perguntou Rui.|\n— Não.| Comprou pão, leite etc.| Depois saiu."),
    ("es", "Llegó el Dr. Ruiz.| ¿Quién es?| Nadie lo sabe."),
    ("ru", "Он ушёл.| Она осталась."),
    ("zh", "他走了。|她留下。"),
]


@pytest.mark.parametrize(("code", "marked"), CASES)
def test_sentences(code, marked):
    text = marked.replace("|", "")
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert [text[span.slice] for span in sentences(text, code)] == expected
    assert [text[span.slice] for span in sentences(text)] == expected


def test_a_part_of_a_text_is_split_with_what_stands_around_it_in_view():
    text = "One. Gov. Lee left. Two. Three."
    assert [gap.end for gap in sentence_breaks(text, "en", text.index("v."), text.index("Two"))] == [text.index("Two")]


@pytest.mark.parametrize("unit", [".", " ", "\n ", "A.", '."', "a"])
def test_a_long_run_of_one_thing_is_one_sentence_or_none(unit):
    assert len(sentences(unit * 200_000)) <= 1


def test_tokens_are_split_by_the_given_abbreviations_alone():
    words = "Gov . Ann B . Lee left . Mr . Ray stayed .".split()
    assert sentence_starts(words) == (0, 2, 5, 8, 10)
    assert token_sentence_starts(words, {"gov"}) == (0, 8, 10)
    assert token_sentence_starts(words, lang.get("en").abbreviations) == (0, 8)
