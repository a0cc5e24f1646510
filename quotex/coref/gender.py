"""A person's gender, from the words of the text that mark it. The name itself is never looked at."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from quotex.coref.mentions import Passage
from quotex.document import Entity, Span
from quotex.nn import loglinear
from quotex.nn.loglinear import Option

ANSWERS = (None, "f", "m")
_LEAST_CHANCE = 0.8
_PRONOUN_REACH = 45  # tokens after a mention
_MENTIONS = 12  # of one person, that are looked at


def marked(weights: Mapping[str, float], passage: Passage, person: Entity, others: Sequence[int]) -> str | None:
    """ "f", "m", or None if the text does not mark it surely. `others` are as for `options`."""
    choices = options(passage, person, others)
    scores = loglinear.scores(weights, choices)
    best = max(scores)
    answer = scores.index(best)
    is_sure = 1 / sum(math.exp(score - best) for score in scores) >= _LEAST_CHANCE
    return ANSWERS[answer] if is_sure and choices[answer] else None


def options(passage: Passage, person: Entity, others: Sequence[int]) -> list[Option]:
    """The signs for each of ANSWERS. `others` are where the names of all persons begin, in order."""
    signs: dict[str, dict[str, float]] = {"f": {}, "m": {}}
    marks = passage.lists.gender_marks
    for place, at in _places(passage, person, others):
        word = passage.words[at]
        if gender := marks.get(word):
            # Which article or pronoun it is matters: "a" is also a preposition, and "him" is seldom the subject.
            is_small = word in passage.lists.pronouns or word in passage.lists.articles
            for sign in (place, f"{place} {word if is_small else 'noun'}"):
                signs[gender][sign] = min(signs[gender].get(sign, 0.0) + 1, 2.0)
    return [{"unmarked": 1.0}, signs["f"], signs["m"]]


def _places(passage: Passage, person: Entity, others: Sequence[int]) -> Iterator[tuple[str, int]]:
    """The tokens that might mark the person's gender, each with how it stands to them."""
    for mention in person.mentions[:_MENTIONS]:
        if mention in person.named:
            yield from _before(passage, mention, "name")
        else:
            yield "mention", mention.end - 1
            if mention.end - mention.start > 1:
                yield "mention's first word", mention.start
        if not passage.quoted[mention.start]:
            yield from _pronouns_after(passage, mention, others)
    if person.role:
        yield "role's first word", person.role.start
        yield "role's last word", person.role.end - 1
        yield from _before(passage, person.role, "role")


def _before(passage: Passage, span: Span, what: str) -> Iterator[tuple[str, int]]:
    for at in reversed(range(max(span.start - 3, 0), span.start)):
        between = passage.words[at + 1 : span.start]
        if not passage.lists.prepositions.isdisjoint(between):
            return
        yield f"{what} after {' '.join(word if word in '.,' else 'word' for word in between)}", at


def _pronouns_after(passage: Passage, mention: Span, others: Sequence[int]) -> Iterator[tuple[str, int]]:
    """Up to the next person's name, and outside quotations."""
    following = bisect_left(others, mention.end)
    end = min(mention.end + _PRONOUN_REACH, *others[following : following + 1], len(passage.words))
    is_alone = following < 2 or passage.sentences[others[following - 2]] < passage.sentences[mention.start]
    for at in range(mention.end, end):
        if passage.lists.pronouns.get(passage.words[at]) and not passage.quoted[at]:
            apart = min(passage.sentences[at] - passage.sentences[mention.start], 2)
            yield f"pronoun {apart} sentences on, {'alone' if is_alone else 'with others'}", at
            return
