"""An article's quotations as the page's script reads them: places in one text, so that no words are stored twice."""

import re
from bisect import bisect_left
from typing import NamedTuple

from quotex.document import clean
from quotex.extraction.quotations import DOUBTFUL_BELOW, Excerpt, Quotation, Speaker, sentence_around
from quotex.extraction.results import Result
from quotex.extraction.statements import JoinedQuotation

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")  # JavaScript counts each of these as two characters
_NOBODY = Speaker(0, 0, "", None)

Place = tuple[int, int]


class Places(NamedTuple):
    """Where a quotation's parts stand in the page's text of its article, as JavaScript counts."""

    sentence: Place
    pieces: list[Place]
    mention: Place | None = None


class Row(NamedTuple):
    """One quotation. The page stores the names of the fields once."""

    kind: str
    start: int
    end: int
    words: int
    cue: str | None
    confidence: float | None
    doubtful: bool
    mention: str
    name: str | None
    group: str | None
    name_confidence: float | None
    corrected: bool
    type: str | None
    role: str | None
    affiliation: str | None
    gender: str | None
    sentence_place: Place
    piece_places: list[Place]
    mention_place: Place | None


def text_and_rows(result: Result) -> tuple[str, list[Row]]:
    """The text to show, with a row for each quotation. Without its article, the text is the quotations' sentences."""
    text, places = _in_article(result) if result.has_text else _in_sentences(result)
    return text, [_row(statement, place) for statement, place in zip(result.statements, places, strict=True)]


def _row(statement: JoinedQuotation, places: Places) -> Row:
    speaker = statement.speaker or _NOBODY
    confidences = [value for value in (statement.confidence, speaker.name_confidence) if value is not None]
    least = round(min(confidences, default=1), 2)  # as it is shown
    return Row(
        kind=statement.kind,
        start=statement.start,
        end=statement.end,
        words=statement.words,
        cue=clean(statement.cue.text) if statement.cue else None,
        confidence=statement.confidence,
        doubtful=not speaker.corrected and least < DOUBTFUL_BELOW,
        mention=clean(speaker.text),
        name=speaker.name,
        group=speaker.group,
        name_confidence=speaker.name_confidence,
        corrected=speaker.corrected,
        type=speaker.type,
        role=speaker.role,
        affiliation=speaker.affiliation,
        gender=speaker.gender,
        sentence_place=places.sentence,
        piece_places=places.pieces,
        mention_place=places.mention,
    )


def _in_article(result: Result) -> tuple[str, list[Places]]:
    text = result.article.text
    wide = [match.start() for match in _TWO_UNITS.finditer(text)]

    def place(first: Excerpt | Quotation, last: Excerpt | Quotation) -> Place:
        return first.start + bisect_left(wide, first.start), last.end + bisect_left(wide, last.end)

    places = []
    for statement in result.statements:
        sentences = [piece.sentence or sentence_around(text, piece.start, piece.end) for piece in statement.pieces]
        pieces = [place(piece, piece) for piece in statement.pieces]
        mention = place(statement.speaker, statement.speaker) if statement.speaker else None
        places.append(Places(place(sentences[0], sentences[-1]), pieces, mention))
    return text, places


def _in_sentences(result: Result) -> tuple[str, list[Places]]:
    sentences = []
    places = []
    start = 0
    for statement in result.statements:
        sentence = statement.sentence("")
        pieces = []
        end = 0
        for piece in statement.pieces:
            words = clean(piece.text)
            if words not in sentence[end:]:  # it was saved with no sentence, or with one that a spreadsheet cut
                sentence += f" {words}"
            begin = sentence.index(words, end)
            end = begin + len(words)
            pieces.append((start + _units(sentence[:begin]), start + _units(sentence[:end])))
        sentences.append(sentence)
        places.append(Places((start, start + _units(sentence)), pieces))
        start += _units(sentence) + 1
    return "\n".join(sentences), places


def _units(text: str) -> int:
    return len(text) + len(_TWO_UNITS.findall(text))
