"""Features of where a token stands on its page. Speech without marks is known by signs that lie far from its words."""

from collections.abc import Collection, Sequence

import numpy as np

from quotex.text.lang import WordLists

BLOCKS = {"turn": 32, "voice": 16, "heading": 8}  # the rows of each, as in `features.BLOCKS`
# How a sentence stands to the questions that are outside marks.
NO_QUESTION_YET, ASKS, ANSWER_BEGINS, ANSWER_GOES_ON, ANSWER_ENDS, WHOLE_ANSWER, AFTER_THE_LAST = range(7)
NO_HEADING, HEADING, JUST_AFTER_HEADING, AFTER_HEADING, JUST_AFTER_COLON, AFTER_COLON = range(6)
_HEADING_WORDS = 3  # in capitals, within four tokens


def of_questions(
    words: Sequence[str], sentences: np.ndarray, is_quoted: np.ndarray, lists: WordLists
) -> tuple[np.ndarray, np.ndarray]:
    """Each token's "turn" and "voice". They tell an interview's answers from a writer's own."""
    is_question_mark = _among(words, {"?"}) & ~is_quoted if "?" in words else np.zeros(1, bool)
    if not is_question_mark.any():
        return np.zeros(len(words), int), np.zeros(len(words), int)
    asks = np.bincount(sentences, is_question_mark) > 0  # for each sentence
    follows = np.concatenate([[False], asks[:-1]])
    precedes = np.concatenate([asks[1:], [False]])
    asked = (asks & ~follows).cumsum()  # questions in a row are one
    states = np.select(
        [asks, asked == 0, follows & precedes, follows, precedes, asked == asked[-1]],
        [ASKS, NO_QUESTION_YET, WHOLE_ANSWER, ANSWER_BEGINS, ANSWER_ENDS, AFTER_THE_LAST],
        ANSWER_GOES_ON,
    )
    turn = states[sentences] * 4 + np.digitize(asked[-1], [2, 3, 5])
    lowered = list(map(str.lower, words))
    exchanges = asked[sentences]
    own_words = np.bincount(exchanges, _among(lowered, lists.first_person) & ~is_quoted)
    is_announced = _among(lowered, lists.interview_words).cumsum() > 0
    is_personal = (own_words[1:] > 0).mean() >= 0.5
    voice = 1 + np.digitize(own_words, [1, 3])[exchanges] * 4 + is_announced * 2 + is_personal
    return turn, voice * (exchanges > 0)


def of_headings(words: Sequence[str], in_capitals: np.ndarray, paragraphs: np.ndarray) -> np.ndarray:
    """Each token's "heading": whether a run of capitals, or a paragraph that ends in a colon, has come before it."""
    states = np.full(len(words), NO_HEADING)
    starts = np.flatnonzero(np.diff(paragraphs)) + 1
    after_colons = [start for start in starts.tolist() if words[start - 1] == ":"]
    if after_colons:
        states[after_colons[0] :] = AFTER_COLON
        states[np.isin(paragraphs, paragraphs[after_colons])] = JUST_AFTER_COLON
    is_heading = in_capitals & (np.convolve(in_capitals, np.ones(4, int))[: len(words)] >= _HEADING_WORDS)
    if is_heading.any():
        latest = np.maximum.accumulate(np.where(is_heading, np.arange(len(words)), -1))
        is_near = np.arange(len(words)) - latest < 40
        under_heading = np.select([is_heading, is_near], [HEADING, JUST_AFTER_HEADING], AFTER_HEADING)
        states = np.where((latest >= 0) & (states != JUST_AFTER_COLON), under_heading, states)
    return states


def _among(words: Sequence[str], wanted: Collection[str]) -> np.ndarray:
    return np.fromiter(map(wanted.__contains__, words), bool, len(words))
