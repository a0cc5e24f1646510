"""Decide which names are forms of one name, as "Lula" is of "Luiz Inácio Lula da Silva"."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from quotex.coref.mentions import Mention, Passage
from quotex.document import Span, folded
from quotex.nn import loglinear
from quotex.nn.loglinear import Option

_RIVALS = 12  # the fuller names that a name is compared with, for each of its words; it keeps time linear
_PREFIX = 4  # letters that a nickname or a handle shares with a word of the name
_NEARLY = 0.72  # the least likeness of two spellings of a word, by difflib's measure
_UNLIKE = "unlike"

Key = tuple[str, ...]


@dataclass(eq=False)
class Bearer:
    """Whoever bears a name."""

    name: Mention  # the fullest form
    key: Key
    gender: str = ""  # from the words before its names
    names: list[Span] = field(default_factory=list)


class Grouped(NamedTuple):
    bearers: list[Bearer]
    doubts: dict[Span, float]  # for each short name: the chance that it was joined to the wrong bearer


# From a name, its possible bearers and their options (nobody's first): the chosen option and the doubt.
_Choose = Callable[[Mention, list[Bearer], list[Option]], tuple[int, float]]


def grouped(weights: Mapping[str, float], passage: Passage, names: Sequence[Mention]) -> Grouped:
    """Each name with its bearer. `names` are in order."""

    def choose(name: Mention, bearers: list[Bearer], options: list[Option]) -> tuple[int, float]:
        scores = loglinear.scores(weights, options)
        best = max(scores)
        answer = scores.index(best)
        chance = 1 / sum(math.exp(score - best) for score in scores)
        # Left on its own, a name is at worst too short. Only joining it to another can make it wrong.
        return answer, 1 - chance if answer else 0.0

    return _walk(passage, names, choose)


def examples(
    passage: Passage, names: Sequence[Mention], entities: Mapping[Span, int]
) -> list[tuple[list[Option], int]]:
    """The choices that labelled names pose, each after the right answers to those before it."""
    found = []

    def choose(name: Mention, bearers: list[Bearer], options: list[Option]) -> tuple[int, float]:
        owners = [entities[bearer.name.span] for bearer in bearers]
        answer = 1 + owners.index(entities[name.span]) if entities[name.span] in owners else 0
        found.append((options, answer))
        return answer, 0.0

    _walk(passage, names, choose)
    return found


def _walk(passage: Passage, names: Sequence[Mention], choose: _Choose) -> Grouped:
    """The longest forms go first, so that a shorter one finds all that it could stand for."""
    forms: dict[Key, list[Mention]] = defaultdict(list)
    for name in names:
        forms[_key(tuple(passage.words[name.span.slice]))].append(name)
    result = Grouped([], {})
    index: dict[str, list[Bearer]] = defaultdict(list)
    for key in sorted(forms, key=lambda key: (-len(key), -sum(map(len, key)))):
        entries = _entries(key, passage.lists.name_links)
        sharing = dict.fromkeys(bearer for entry in entries for bearer in index.get(entry, ())[:_RIVALS])
        rivals = [bearer for bearer in sharing if _related(passage, forms[key][0], key, bearer) != _UNLIKE]
        own = Bearer(forms[key][0], key)
        before = [bearer.names[-_RIVALS:] for bearer in rivals]  # so that one guess does not vouch for the next
        decided: dict[tuple[str, str], tuple[int, float]] = {}
        for name in forms[key]:
            gender = passage.gender_before(name.span)
            answer = 0
            if rivals:
                # Between several bearers, it matters who was named last.
                if len(rivals) > 1 or (gender, name.type) not in decided:
                    decided[gender, name.type] = choose(
                        name, rivals, _options(passage, name, key, len(forms[key]), rivals, before)
                    )
                answer, result.doubts[name.span] = decided[gender, name.type]
            bearer = rivals[answer - 1] if answer else own
            bearer.names.append(name.span)
            bearer.gender = bearer.gender or gender
        if own.names:
            own.name = next(name for name in forms[key] if name.span == own.names[0])
            result.bearers.append(own)
            for entry in entries:
                index[entry].append(own)
    return result


@lru_cache(maxsize=1 << 12)
def _key(words: tuple[str, ...]) -> Key:
    """A name's words without accents and punctuation."""
    return tuple(folded(" ".join(words)).replace("_", " ").split()) or words


@lru_cache(maxsize=1 << 12)
def _entries(key: Key, small_words: frozenset[str]) -> tuple[str, ...]:
    """What two forms of one name may share: the beginning of a word, the end of the last, or the initials."""
    words = [word for word in key if word not in small_words] or key
    entries = [word[:_PREFIX] for word in words if len(word) > 1]
    if len(words) > 1:
        entries.append(_initials(words)[:_PREFIX])
    elif len(key) == 1 and len(key[0]) <= 8:
        entries.append(key[0][0])
    if len(key) > 2:
        entries.append(key[0][0])
    return tuple(dict.fromkeys([*entries, f"-{words[-1][-_PREFIX:]}"]))


def _options(
    passage: Passage, name: Mention, key: Key, uses: int, rivals: list[Bearer], places: list[list[Span]]
) -> list[Option]:
    """`uses` is how often this form stands in the text, and `places` are where each rival's fuller names stand."""
    gender = passage.gender_before(name.span)
    relations = [_related(passage, name, key, bearer) for bearer in rivals]
    latest = [max((span.start for span in own if span.start < name.span.start), default=-1) for own in places]
    options: list[Option] = [{f"nobody {name.type} {min(len(key), 3)}": 1.0}]
    for bearer, relation, own, place in zip(rivals, relations, places, latest, strict=True):
        alike = [number for number, its in enumerate(relations) if its == relation]
        signs = [
            relation,
            f"{relation} {name.type} {bearer.name.type}",
            f"{relation} lengths {min(len(key), 3)} {min(len(bearer.key) - len(key), 3)}",
            f"{name.type} {bearer.name.type}",
            f"introduced {place >= 0} {name.type}",
            f"introduced {place >= 0} {name.type} {relation}",
            f"{name.type} used {min(uses, 3)}, and the fuller {min(len(own), 3)}",
            *_setting(passage, name.span, bearer.name.span),
        ]
        if len(alike) > 1:
            signs.append(f"named last {place == max(latest[number] for number in alike)}")
            signs.append(f"named first {bearer.name.span == min(rivals[number].name.span for number in alike)}")
        if gender and name.type == "person":
            signs.append(f"gender {gender == bearer.gender if bearer.gender else None}")
            signs.append(f"first name {gender} {bearer.key[0][-1] in 'aeiy'} {bearer.key[0][-1] == 'a'}")
        options.append(dict.fromkeys(signs, 1.0))
    return options


def _setting(passage: Passage, short: Span, full: Span) -> Iterator[str]:
    """A bracket joins a name and its acronym or handle."""
    start = min(short.end, full.end)
    end = max(short.start, full.start)
    if 0 < end - start <= 2 and passage.words[start] == "(":
        yield "in brackets"


def _related(passage: Passage, name: Mention, key: Key, bearer: Bearer) -> str:
    if (
        name.type == "person"
        and bearer.name.type == "organisation"
        and key[0] != bearer.key[0]
        and key[0] in bearer.key
    ):
        return _UNLIKE  # a body that is named after somebody, as the Instituto Lula is
    is_handle = name.span.start > 0 and passage.words[name.span.start - 1] == "@"
    relation = _relation(key, bearer.key, passage.lists.name_links, is_handle)
    if relation.endswith("initials") and name.type == "organisation" and bearer.name.type == "person":
        return _UNLIKE  # the PT is not Paulo Teixeira
    return relation


@lru_cache(maxsize=1 << 12)
def _relation(short: Key, full: Key, small_words: frozenset[str], is_handle: bool) -> str:
    if _is_subsequence(short, full):
        return f"words {short[0] == full[0]} {short[-1] == full[-1]}"
    if len(short) > 1 and set(short).difference(small_words).isdisjoint(full):
        return _UNLIKE
    if len(short) > 1 and _is_respelled(short, full, small_words):
        return f"respelled {short[0] == full[0]} {short[-1] == full[-1]}"
    if len(short) > 1:
        return f"shares {short[0] == full[0]} {short[0][0] == full[0][0]} {short[-1] == full[-1]}"
    word = short[0]
    initials = _initials([part for part in full if part not in small_words])
    if word in (initials, _initials(full)):
        return "initials"
    if len(word) > 1 and len(full) > 1 and _is_subsequence(word, initials):
        return "some initials"
    inside = [part for part in full if len(part) > 2 and part in word]
    if len(inside) > 1 or (inside and is_handle):
        return f"run together {len(inside) > 1} {is_handle}"
    if inside:  # "@tomr" may be Tom Reed, but "Tomlin" is not
        return _UNLIKE
    if full[0].startswith(word):
        return "clipped"
    if len(full) > 1 and word[0] == full[0][0] and _is_subsequence(word, "".join(full)):
        return f"letters {_is_subsequence(initials[:2], word)}"
    return "same beginning" if word[:_PREFIX] == full[0][:_PREFIX] else _UNLIKE


def _is_respelled(short: Key, full: Key, small_words: frozenset[str]) -> bool:
    """Whether each word that the fuller name lacks is nearly one of its own. "City" is not nearly "United"."""
    others = [word for word in full if word not in short]
    lacking = [word for word in short if word not in full and word not in small_words]
    return all(any(_is_nearly(word, other) for other in others) for word in lacking)


def _is_nearly(word: str, other: str) -> bool:
    """A slip seldom changes the first letter: "Wesley" and "Joesley" are brothers."""
    return word[0] == other[0] and (other.startswith(word) or SequenceMatcher(None, word, other).ratio() >= _NEARLY)


def _is_subsequence(short: Sequence[str], full: Sequence[str]) -> bool:
    rest = iter(full)
    return all(part in rest for part in short)


def _initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words)
