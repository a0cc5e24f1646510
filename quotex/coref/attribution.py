"""Choose the entity behind each quotation in turn, over all its possible authors, and say how sure its name is."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from quotex.coref.forms import Bearer
from quotex.coref.links import NOBODY
from quotex.coref.mentions import DESCRIPTION, NAME, ROLE, Mentions, Passage
from quotex.document import Span
from quotex.nn import loglinear
from quotex.nn.loglinear import Option

UNFITTED = {"log chance": 1.0, "somebody else": -4.0}  # weights that follow the network alone
NAMELESS = -1  # in place of an entity's number: whoever spoke has no name
LEAST_CHANCE = 0.002  # a link or an author that is less likely is left out
_OPTIONS = 3

Chances = dict[int, float]


class Utterance(NamedTuple):
    """A quotation whose speaker is to be chosen."""

    span: Span  # its first piece
    kind: str
    cue: Span | None
    authors: Chances  # by mention number; NOBODY is having no author
    certainty: float  # the log-probability of its boundaries


class Attribution(NamedTuple):
    author: int  # a mention's number, or NOBODY
    entity: int  # a bearer's number, or NAMELESS
    confidence: float  # that this entity spoke


class Question(NamedTuple):
    """The choice that one quotation poses. The last option, which has no entity, is that all the others are wrong."""

    entities: list[int]
    options: list[Option]
    answer: Attribution


@dataclass(frozen=True)
class Evidence:
    """All that the network found out about a document's speakers."""

    passage: Passage
    mentions: Mentions
    bearers: Sequence[Bearer]  # by entity number
    owners: Sequence[Chances]  # for each mention: the chance of each entity, and of NAMELESS
    origins: Sequence[int]  # for each mention: the first that it goes back to, if it has no name
    utterances: Sequence[Utterance]  # in order


def followed(
    mentions: Mentions, doubts: Mapping[Span, float], asking: np.ndarray, targets: np.ndarray, chances: np.ndarray
) -> tuple[list[Chances], list[int]]:
    """Follow the links from mention to mention. It gives `Evidence.owners` and `Evidence.origins`.

    `doubts` are `forms.Grouped`'s, and `targets` and `chances` have a row for each of the `asking` mentions.
    """
    owners: list[Chances] = [{entity: 1.0} for entity in mentions.entities.tolist()]  # UNKNOWN is NAMELESS
    for item, owner in zip(mentions.items, owners, strict=True):
        if item.kind == NAME and item.span in doubts:
            owner.update(dict.fromkeys(owner, max(1 - doubts[item.span], LEAST_CHANCE)))
    origins = list(range(len(owners)))
    rows, columns = np.nonzero(chances > LEAST_CHANCE)
    links: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for number, target, chance in zip(
        asking[rows].tolist(), targets[rows, columns].tolist(), chances[rows, columns].tolist(), strict=True
    ):
        links[number].append((target, chance))
    for number, found in links.items():
        shares: Chances = defaultdict(float)
        total = 0.0
        best = 0.0
        for target, chance in found:
            theirs = {NAMELESS: 1.0} if target == NOBODY else owners[target]
            if target != NOBODY and mentions.items[target].kind == ROLE:
                # A role stands in only for somebody who has no name, as it did in training.
                chance *= theirs.get(NAMELESS, 0.0)
                theirs = {NAMELESS: 1.0}
            total += chance
            for entity, share in theirs.items():
                shares[entity] += chance * share
            if chance * theirs.get(NAMELESS, 0.0) > best:
                best = chance * theirs[NAMELESS]
                origins[number] = number if target == NOBODY else origins[target]
        likely = {entity: share / total for entity, share in shares.items() if share > LEAST_CHANCE * total}
        owners[number] = likely or {NAMELESS: 1.0}
    return owners, origins


def questions(weights: Mapping[str, float], evidence: Evidence) -> Iterator[Question]:
    """One for each utterance, with the answer that `weights` give. A mention keeps the first entity that it gets."""
    taken: dict[int, int] = {}
    turns: dict[int, int] = defaultdict(int)
    last: tuple[Utterance, Attribution] | None = None
    for utterance in evidence.utterances:
        chances, authors = _by_entity(evidence, utterance, taken)
        entities = sorted(chances, key=chances.__getitem__, reverse=True)[:_OPTIONS]
        options = [
            _signs(evidence, utterance, entity, chances[entity], authors.get(entity, NOBODY), last, turns[entity])
            for entity in entities
        ]
        options.append({"somebody else": 1.0, "somebody else, by the boundaries": max(utterance.certainty, -3.0)})
        scores = loglinear.scores(weights, options)
        total = sum(map(math.exp, scores))
        free = [(score, entity) for score, entity in zip(scores, entities, strict=False) if entity in authors]
        if free:
            score, entity = max(free)
            answer = Attribution(authors[entity], entity, math.exp(score) / total)
        else:
            answer = Attribution(NOBODY, NAMELESS, 0.0)
        if answer.author != NOBODY:
            taken[answer.author] = answer.entity
        turns[answer.entity] += 1
        last = (utterance, answer)
        yield Question(entities, options, answer)


def _by_entity(evidence: Evidence, utterance: Utterance, taken: Mapping[int, int]) -> tuple[Chances, dict[int, int]]:
    """Each entity's chance, summed over the authors, and its likeliest author among those that are not another's."""
    chances: Chances = defaultdict(float)
    best: Chances = defaultdict(float)
    authors = {}
    for author, pointed in utterance.authors.items():
        for entity, share in ({NAMELESS: 1.0} if author == NOBODY else evidence.owners[author]).items():
            chances[entity] += pointed * share
            if pointed * share > best[entity] and taken.get(author, entity) == entity:
                best[entity] = pointed * share
                authors[entity] = author
    return chances, authors


def _signs(
    evidence: Evidence,
    utterance: Utterance,
    entity: int,
    chance: float,
    author: int,
    last: tuple[Utterance, Attribution] | None,
    turns: int,
) -> Option:
    signs = {"log chance": math.log(chance), "log doubt": -math.log(1.005 - min(chance, 1.0))}
    if author == NOBODY:
        return signs | {"no author": 1.0}
    mention = evidence.mentions.items[author]
    sentences = evidence.passage.sentences
    beside = utterance.cue or utterance.span
    is_stated = sentences[mention.span.start] in (sentences[beside.start], sentences[beside.end - 1])
    how = f"{'stated' if is_stated else 'implied'} {'name' if mention.kind == NAME else 'mention'}"
    if entity == NAMELESS:
        return signs | {"nameless": 1.0, f"nameless, {how}": 1.0}
    bearer = evidence.bearers[entity]
    signs |= {
        how: 1.0,
        f"{how}, {bearer.name.type}, {utterance.kind}": 1.0,
        f"{how}, has spoken": float(turns > 0),
        f"{utterance.kind}, log doubt of the boundaries": -math.log(1.002 - math.exp(min(utterance.certainty, 0))) / 2,
        f"no cue, stated {is_stated}": float(utterance.cue is None),
        "boundaries of the name": max(bearer.name.certainty, -3.0),
        "boundaries of the author": max(mention.certainty, -3.0),
        f"{how}, tagged as an author": max(mention.as_author, -6.0) / 2,
        "named once": float(len(bearer.names) == 1),
        "types differ": float(mention.type != bearer.name.type),
        f"named by {min(len(bearer.key), 2)} words, {bearer.name.type}, {len(bearer.names) == 1}": 1.0,
    }
    if mention.kind == DESCRIPTION:
        signs[f"description that begins with {_article(evidence.passage, mention.span)}"] = 1.0
    own_gender = "" if mention.kind == NAME else evidence.passage.gender_within(mention.span)
    if own_gender and bearer.gender:
        signs[f"gender agrees {own_gender == bearer.gender}, {bearer.name.type}"] = 1.0
    if last and last[1].entity == entity:
        is_next = sentences[utterance.span.start] - sentences[last[0].span.end - 1] <= 1
        signs[f"{how}, spoke last, {'just' if is_next else 'earlier'}"] = last[1].confidence
    if not is_stated and any(utterance.span.contains(name) for name in bearer.names[:20]):
        signs["named in the quotation"] = 1.0
    return signs


def _article(passage: Passage, description: Span) -> str:
    """It tells "the spokesman", who may have been named, from "a spokesman"."""
    first = passage.words[description.start]
    return first if first in passage.lists.articles else "no article"
