"""For each pronoun, description, role and affiliation: whom it may belong to, and the signs for and against each.

A named entity is offered through its latest name before the mention, and its first name after it. Somebody with no
name is offered through an earlier author or role. Column 0 is the choice of somebody new, who has no name.
"""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from quotex.coref.mentions import AFFILIATION, DESCRIPTION, NAME, PRONOUN, ROLE, UNKNOWN, Mentions, Passage

_NAMED_BEFORE = 14
_UNNAMED_BEFORE = 4
_NAMED_AFTER = 4
_SIDES = np.repeat([0, 1, 2, 3], [1, _NAMED_BEFORE, _UNNAMED_BEFORE, _NAMED_AFTER])
_RANKS = np.concatenate([np.arange(count) for count in np.bincount(_SIDES)])
_REACH_BACK = 120  # mentions that are looked through; it keeps time and memory linear
_REACH_AHEAD = 30
_NEAR = 9  # tokens between a noun and the name that it may describe
_BESIDE = np.array([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5])  # tokens before a mention's first, and after its last
_AT_ONCE = 32  # descriptions that are compared with their targets; it keeps time linear
_VALUES = 20  # that a feature may take
_GROUPS = 4 * 4  # each kind of mention, with each side
FEATURES = 14
ROWS = FEATURES * _GROUPS * _VALUES
NOBODY = -1
_BARRED = -1e4
_GENDERS = {"": 0, "f": 1, "m": 2}
_SEPARATORS = {",": 2, "(": 3, "-": 4, "'s": 5, ".": 6}


class Links(NamedTuple):
    """Mentions are given by their numbers. The first two axes are the asking mentions and their columns."""

    asking: np.ndarray  # (asking,)
    targets: np.ndarray  # a mention, or NOBODY
    introductions: np.ndarray  # the target's name beside which the asking noun stands, or else its first name
    features: np.ndarray  # (asking, columns, FEATURES): rows of the network's table


def choices(passage: Passage, mentions: Mentions, asking: np.ndarray) -> Links:
    """The choices of the mentions numbered `asking`, of which there is at least one. None of them is a name."""
    targets = _targets(mentions, asking)
    own = asking[:, None]
    exists = targets != NOBODY
    chosen = np.where(exists, targets, own)
    described, introductions = _descriptions(passage, mentions, asking, chosen)
    kinds = mentions.kinds[own]
    measures = [
        _RANKS,
        *_distances(passage, mentions, own, chosen),
        mentions.frequencies[chosen],
        _speech(mentions, own, chosen) * (kinds < ROLE),  # a role is labelled only if its bearer speaks
        described,
        _agreement(passage, mentions, own, chosen),
        np.digitize(mentions.ends[mentions.history.first[chosen], 0], [3, 10, 25, 60, 150]),
        _standing(passage, mentions)[chosen],
        mentions.kinds[chosen] * 2 + mentions.speaks[own] * (kinds < ROLE),
        *_likeness(passage, mentions, asking, chosen),
    ]
    group = ((kinds - PRONOUN) * 4 + _SIDES) * _VALUES
    features = np.stack(np.broadcast_arrays(*measures), axis=-1) * exists[..., None]
    features += group[..., None] + np.arange(FEATURES) * _GROUPS * _VALUES
    return Links(asking, targets, introductions, features.astype(np.int32))


def part_of(mentions: Mentions, links: Links, rows: slice) -> tuple[np.ndarray, Links]:
    """Some rows of `links`, numbering only the mentions that they need, and the `ends` of those mentions."""
    part = Links(*(array[rows] for array in links))
    exists = part.targets != NOBODY
    needed = np.zeros(len(mentions.items), bool)
    for numbers in (part.asking, part.targets[exists], part.introductions):
        needed[numbers] = True
    renumbered = needed.cumsum() - 1
    targets = np.where(exists, renumbered[part.targets], NOBODY)
    return mentions.ends[needed], Links(renumbered[part.asking], targets, renumbered[part.introductions], part.features)


def inputs(ends: np.ndarray, links: Links) -> dict[str, np.ndarray]:
    """What the network reads. `ends` has the rows of the first and the last state of each mention."""
    own = np.broadcast_to(links.asking[:, None], links.targets.shape)
    exists = links.targets != NOBODY
    numbers = {
        "spans": ends,
        "asking": own,
        "chosen": np.where(exists, links.targets, own),
        "introductions": links.introductions,
        "features": links.features,
    }
    batch = {f"link.{name}": array.ravel().astype(np.int32) for name, array in numbers.items()}
    return batch | {"link.barrier": np.where(exists | (_SIDES == 0), 0, _BARRED).astype(np.float32)}


def _targets(mentions: Mentions, asking: np.ndarray) -> np.ndarray:
    count = len(mentions.items)
    own = asking[:, None]
    history = mentions.history
    is_name = mentions.kinds == NAME
    is_offered = ~is_name & (mentions.speaks | (mentions.kinds == ROLE))
    before = own - np.arange(1, min(count, _REACH_BACK) + 1)
    after = own + np.arange(1, min(count, _REACH_AHEAD) + 1)
    earlier = before.clip(min=0)
    later = after.clip(max=count - 1)
    columns = [
        np.full(own.shape, NOBODY),
        _nearest(earlier, (before >= 0) & is_name[earlier] & (history.following[earlier] > own), _NAMED_BEFORE),
        _nearest(earlier, (before >= 0) & is_offered[earlier], _UNNAMED_BEFORE),
        _nearest(later, (after < count) & is_name[later] & (history.previous[later] < own), _NAMED_AFTER),
    ]
    return np.hstack(columns)


def _nearest(numbers: np.ndarray, wanted: np.ndarray, count: int) -> np.ndarray:
    """(rows, count): the first wanted numbers of each row, filled up with NOBODY."""
    ranks = wanted.cumsum(axis=1)
    rows, columns = np.nonzero(wanted & (ranks <= count))
    found = np.full((len(numbers), count), NOBODY)
    found[rows, ranks[rows, columns] - 1] = numbers[rows, columns]
    return found


def _distances(passage: Passage, mentions: Mentions, own: np.ndarray, chosen: np.ndarray) -> list[np.ndarray]:
    """In tokens, sentences and paragraphs, and what stands between two mentions that are close."""
    start = mentions.ends[np.minimum(own, chosen), 1]
    end = mentions.ends[np.maximum(own, chosen), 0]
    gap = end - start - 1
    last = len(passage.words) - 1
    after = np.array([_SEPARATORS.get(passage.words[min(at + 1, last)], 1) for at in mentions.ends[:, 1].tolist()])
    separator = after[np.minimum(own, chosen)]
    return [
        (2 * np.log2(gap.clip(min=0) + 1)).astype(int).clip(0, _VALUES - 1),
        np.digitize(passage.sentences[end] - passage.sentences[start], [1, 2, 3, 4, 6, 9, 14]),
        (passage.paragraphs[end] - passage.paragraphs[start]).clip(0, 4),
        np.select([gap < 0, gap == 0, gap == 1, gap <= 4], [1, 2, 2 + separator, 8 + separator], 0),
    ]


def _speech(mentions: Mentions, own: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """How often the entity has spoken by name, whether it was the last to, and whether it does so here."""
    history = mentions.history
    entities = mentions.entities[chosen]
    spoke_last = (entities == history.last_speaker[own]) & (entities != UNKNOWN)
    return history.turns[chosen].clip(0, 3) * 4 + spoke_last * 2 + mentions.speaks[chosen]


def _standing(passage: Passage, mentions: Mentions) -> np.ndarray:
    """Whether each mention lies in a quotation, follows a preposition, and stands early in its sentence."""
    starts = mentions.ends[:, 0]
    prepositions = passage.lists.prepositions
    governed = [not prepositions.isdisjoint(passage.words[max(at - 2, 0) : at]) for at in starts.tolist()]
    place = starts - passage.sentences.searchsorted(passage.sentences[starts])
    return passage.quoted[starts] * 8 + np.array(governed) * 4 + np.digitize(place, [1, 5, 12])


def _agreement(passage: Passage, mentions: Mentions, own: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Both genders, as far as the text marks them."""
    of_entity: dict[int, str] = {}
    for item, entity in zip(mentions.items, mentions.entities.tolist(), strict=True):
        if entity != UNKNOWN and not of_entity.get(entity):
            of_entity[entity] = passage.gender_before(item.span)
    genders = np.array(
        [
            _GENDERS[passage.gender_within(item.span) if entity == UNKNOWN else of_entity[entity]]
            for item, entity in zip(mentions.items, mentions.entities.tolist(), strict=True)
        ]
    )
    return genders[own] * 3 + genders[chosen]


def _descriptions(
    passage: Passage, mentions: Mentions, asking: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """How closely each asking mention's noun stands to a name of the target, and that name's number."""
    heads = [passage.words[last].removeprefix("ex-") for last in mentions.ends[:, 1].tolist()]
    nouns = {heads[number] for number in asking.tolist() if mentions.items[number].kind == DESCRIPTION}
    beside = _nouns_beside_names(passage, mentions, nouns)
    entities = mentions.entities[chosen]
    introductions = mentions.history.first[chosen]
    numbers = {head: number for number, head in enumerate(heads)}
    head_numbers = np.array([numbers[head] for head in heads])
    same_head = (entities == UNKNOWN) & (head_numbers[chosen] == head_numbers[asking, None])
    grades = np.where(same_head & (mentions.kinds[chosen] != AFFILIATION), _VALUES - 1, 0)
    for row, number in enumerate(asking.tolist()):
        if near := beside.get(heads[number]):
            for column, entity in enumerate(entities[row].tolist()):
                if entity in near:
                    grades[row, column], introductions[row, column] = near[entity]
    return grades, introductions


def _likeness(passage: Passage, mentions: Mentions, asking: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """How like each description's noun is to the target's own words, and to the words beside its names.

    So "the magistrate" may find "Judge Rui Lemos", and "the party" one that the vectors know to be a party.
    """
    grades = np.zeros((2, *chosen.shape), int)
    if passage.meanings is None:
        return grades
    descriptions = np.flatnonzero(mentions.kinds[asking] == DESCRIPTION)
    for start in range(0, len(descriptions), _AT_ONCE):
        rows = descriptions[start : start + _AT_ONCE]
        cosines = _cosines(passage, mentions, asking[rows], chosen[rows])
        grades[:, rows] = (cosines * 12).clip(0, 11)
    return grades


def _cosines(passage: Passage, mentions: Mentions, asking: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """(2, asking, columns): the highest with a target's own words, and with those beside it."""
    assert passage.meanings
    targets = np.stack([chosen, mentions.history.first[chosen]])  # the nearest name, and the first
    needed, places = np.unique(targets, return_inverse=True)
    ends = mentions.ends[needed]
    beside = (np.where(_BESIDE < 0, ends[:, :1], ends[:, 1:]) + _BESIDE).clip(0, len(passage.words) - 1)
    in_sentence = passage.sentences[beside] == passage.sentences[ends[:, :1]]
    nouns = passage.meanings.of(mentions.ends[asking, 1]).T
    own = (passage.meanings.of(ends) @ nouns).max(axis=1)  # (needed mentions, asking)
    near = (passage.meanings.of(beside) @ nouns * in_sentence[..., None]).max(axis=1)
    return np.stack([own, near])[:, places.reshape(targets.shape), np.arange(len(asking))[:, None]].max(axis=1)


def _nouns_beside_names(passage: Passage, mentions: Mentions, nouns: set[str]) -> dict[str, dict[int, tuple[int, int]]]:
    """For each noun, and each entity that it stands near: the best grade of nearness, and the number of that name."""
    names = np.flatnonzero(mentions.kinds == NAME).tolist()
    lasts = mentions.ends[names, 1].tolist()
    forms = nouns | {f"ex-{noun}" for noun in nouns}
    found: dict[str, dict[int, tuple[int, int]]] = defaultdict(dict)
    for at in [at for at, word in enumerate(passage.words) if word in forms]:
        following = bisect_left(lasts, at)
        near = found[passage.words[at].removeprefix("ex-")]
        for number in names[max(following - 1, 0) : following + 2]:
            grade = _nearness(passage, at, mentions.items[number].span.start, mentions.items[number].span.end)
            entity = int(mentions.entities[number])
            if grade > near.get(entity, (0, 0))[0]:
                near[entity] = (grade, number)
    return found


def _nearness(passage: Passage, noun: int, start: int, end: int) -> int:
    """From 0, for too far, to 10, for a noun just before the name."""
    words = passage.words
    if passage.sentences[noun] != passage.sentences[start] or not start - _NEAR <= noun < end + _NEAR:
        return 0
    if start <= noun < end:
        return 6
    if noun >= end:
        if words[end] != ",":
            return 2
        return 7 if noun - end <= 3 else 4
    if noun == start - 1:
        return 10
    if words[start - 1] == ",":
        return 9
    if not passage.lists.prepositions.isdisjoint(words[max(start - 2, noun) : start]):
        return 1  # "the lawyer for Pellow" describes somebody else
    return 8 if start - noun <= 4 else 3
