"""The features of a page's layout, by which speech without marks is known."""

import numpy as np
import pytest

from quotex.document import Document
from quotex.joint import features, surroundings
from quotex.joint.features import Featuriser
from quotex.text import lang
from quotex.text.alignment import Aligned

INTERVIEW = "Read the interview. Why now? I was ready. We waited. My son agreed. And next? Rest. Will you? No. Never."


def feature(block, text):
    """Each word's value of one feature."""
    aligned = Aligned.of(Document("", text=text), "en")
    page = Featuriser(["#UNK"], lang.WordLists.of(lang.get("en"))).page(aligned)
    column = list(features.BLOCKS).index(block)
    values = page.features[:, column] - sum(list(features.BLOCKS.values())[:column])
    assert np.all((values >= 0) & (values < features.BLOCKS[block]))
    return dict(zip(aligned.words, values.tolist(), strict=True))


def test_each_sentence_knows_its_place_among_the_questions():
    turn = feature("turn", INTERVIEW)
    assert {word: turn[word] // 4 for word in ("Read", "Why", "ready", "waited", "agreed", "Rest", "Never")} == {
        "Read": surroundings.NO_QUESTION_YET,
        "Why": surroundings.ASKS,
        "ready": surroundings.ANSWER_BEGINS,
        "waited": surroundings.ANSWER_GOES_ON,
        "agreed": surroundings.ANSWER_ENDS,
        "Rest": surroundings.WHOLE_ANSWER,
        "Never": surroundings.AFTER_THE_LAST,
    }


def test_a_question_between_marks_begins_no_turn():
    assert set(feature("turn", '"Why now?" she asked. Nobody knew.').values()) == {0}


@pytest.mark.parametrize(("old", "new"), [("interview", "guide"), ("I was ready. We waited. My", "It was ready. The")])
def test_an_answer_s_voice_differs_from_a_writer_s_own(old, new):
    assert feature("voice", INTERVIEW)["ready"] != feature("voice", INTERVIEW.replace(old, new))["ready"]


def test_words_know_the_heading_or_colon_above_them():
    heading = feature("heading", "The BBC asked. WHAT THE MINISTRY SAYS Nothing was lost. " + "So on. " * 20 + "End")
    assert [heading[word] for word in ("asked", "SAYS", "Nothing", "End")] == [
        surroundings.NO_HEADING,
        surroundings.HEADING,
        surroundings.JUST_AFTER_HEADING,
        surroundings.AFTER_HEADING,
    ]
    colon = feature("heading", "She wrote:\n\nNothing was lost.\n\nPolice agree.")
    assert [colon[word] for word in ("wrote", "lost", "agree")] == [
        surroundings.NO_HEADING,
        surroundings.JUST_AFTER_COLON,
        surroundings.AFTER_COLON,
    ]
