"""What the linker is given: a document's tokens, and the mentions that a network tagged in them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from quotex.document import Span
from quotex.text.lang import WordLists

KINDS = NAME, PRONOUN, DESCRIPTION, ROLE, AFFILIATION = range(5)
TYPES = ("person", "organisation", "other")
UNKNOWN = -1  # in place of an entity's number


class Meanings(NamedTuple):
    """A vector for each token, such that words of like meaning point the same way. Its length is 1, or 0 if unknown."""

    table: np.ndarray
    rows: np.ndarray  # (tokens,)

    def of(self, tokens: np.ndarray) -> np.ndarray:
        """The vectors of an array of tokens, along a new last axis."""
        return self.table[self.rows[tokens]]


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row scaled to a length of 1."""
    return vectors / np.sqrt((vectors**2).sum(axis=1, keepdims=True) + 1e-9)


@dataclass(frozen=True)
class Passage:
    words: Sequence[str]  # in lower case
    sentences: np.ndarray  # (tokens,): the number of each token's sentence
    paragraphs: np.ndarray
    quoted: np.ndarray  # (tokens,): whether it lies in a direct quotation
    lists: WordLists
    meanings: Meanings | None = None  # only the link needs them

    def kind_of(self, span: Span) -> int:
        """PRONOUN or DESCRIPTION, for a mention that is no name."""
        is_pronoun = span.end - span.start == 1 and self.words[span.start] in self.lists.pronouns
        return PRONOUN if is_pronoun else DESCRIPTION

    def gender_within(self, span: Span) -> str:
        """What a description's last or first word marks: "f", "m" or ""."""
        marks = self.lists.gender_marks
        return marks.get(self.words[span.end - 1]) or marks.get(self.words[span.start], "")

    def gender_before(self, name: Span) -> str:
        """What the two words before a name mark, as in "Mrs." or "his wife,": "f", "m" or ""."""
        before = self.words[max(name.start - 2, 0) : name.start]
        if before and before[-1] in ".,":
            before = before[:-1]
        word = before[-1] if before else ""
        return "" if word in self.lists.pronouns else self.lists.gender_marks.get(word, "")


class Mention(NamedTuple):
    """A name, a pronoun or a description of somebody, or the words that give their role or affiliation."""

    span: Span
    kind: int
    type: str = "other"
    speaks: bool = False  # it stands beside a quotation or its cue, as their author
    certainty: float = 0.0  # the log-probability of its boundaries
    as_author: float = 0.0  # the same, in the layer of tags for those that speak


def in_order(mentions: Iterable[Mention]) -> list[Mention]:
    """By their beginnings, and what contains another before it."""
    return sorted(mentions, key=lambda mention: (mention.span.start, -mention.span.end, mention.kind))


@dataclass(frozen=True)
class Mentions:
    """A document's mentions in order, with its names grouped into entities. Each property has one value a mention."""

    items: Sequence[Mention]
    entities: np.ndarray  # the number of each name's entity, from 0; UNKNOWN for other mentions

    @cached_property
    def ends(self) -> np.ndarray:
        """(mentions, 2): the first and the last token."""
        return np.array([(item.span.start, item.span.end - 1) for item in self.items], np.int32).reshape(-1, 2)

    @cached_property
    def kinds(self) -> np.ndarray:
        return np.array([item.kind for item in self.items], int)

    @cached_property
    def speaks(self) -> np.ndarray:
        return np.array([item.speaks for item in self.items], bool)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How often its entity is named, in grades from 1 to 5; 0 if it is no name."""
        counts = np.bincount(self.entities + 1)[self.entities + 1]
        return np.where(self.entities == UNKNOWN, 0, np.digitize(counts, [1, 2, 3, 5, 9]))

    @cached_property
    def history(self) -> "History":
        return _history(self.entities.tolist(), self.speaks.tolist())


def unlinked(spans: Sequence[Span]) -> Mentions:
    """Mentions of which nothing is known but where they are."""
    return Mentions([Mention(span, DESCRIPTION) for span in spans], np.full(len(spans), UNKNOWN))


class History(NamedTuple):
    """For each mention, by the numbers of mentions. One that is no name is its entity's first and only one."""

    first: np.ndarray  # its entity's first name
    previous: np.ndarray  # its entity's name before it, or -1
    following: np.ndarray  # its entity's name after it, or the number of mentions
    turns: np.ndarray  # how often its entity has spoken by name, up to and with it
    last_speaker: np.ndarray  # the entity that last spoke by name, up to and with it, or UNKNOWN


def _history(entities: list[int], speaks: list[bool]) -> History:
    first = list(range(len(entities)))
    previous = [-1] * len(entities)
    following = [len(entities)] * len(entities)
    turns = [0] * len(entities)
    last_speakers = []
    latest: dict[int, int] = {}
    speaker = UNKNOWN
    for number, entity in enumerate(entities):
        if entity != UNKNOWN:
            if entity in latest:
                before = latest[entity]
                first[number] = first[before]
                previous[number] = before
                following[before] = number
                turns[number] = turns[before]
            latest[entity] = number
            if speaks[number]:
                turns[number] += 1
                speaker = entity
        last_speakers.append(speaker)
    return History(*np.array([first, previous, following, turns, last_speakers], int))
