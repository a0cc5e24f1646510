"""From the network's evidence to a document's entities: names, withheld names, types, roles, affiliations, gender."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from quotex.coref import attribution, forms, gender
from quotex.coref.attribution import NAMELESS, Attribution, Evidence
from quotex.coref.forms import Grouped
from quotex.coref.links import NOBODY
from quotex.coref.mentions import AFFILIATION, NAME, ROLE, UNKNOWN, Mention, Mentions, Passage
from quotex.document import Entity, Span

_LEAST_ATTRIBUTE_CHANCE = 0.25  # that the words are a role or an affiliation, and this speaker's

_Who = tuple[str, int]  # ("named", a bearer's number), or ("nameless" or "withheld", a mention's number)


class Linked(NamedTuple):
    entities: tuple[Entity, ...]
    attributions: list[Attribution]  # one for each utterance; a withheld name's entity is NAMELESS


@dataclass(frozen=True)
class SpeakerLinker:
    """The weights of three small log-linear models, which work on what a network has tagged and scored."""

    forms: Mapping[str, float] = field(default_factory=dict)
    gender: Mapping[str, float] = field(default_factory=dict)
    attribution: Mapping[str, float] = field(default_factory=lambda: dict(attribution.UNFITTED))

    def grouped(self, passage: Passage, mentions: Sequence[Mention]) -> tuple[Mentions, Grouped]:
        """The mentions, which are in order, with their names grouped into entities."""
        groups = forms.grouped(self.forms, passage, [mention for mention in mentions if mention.kind == NAME])
        numbers = {name.start: number for number, bearer in enumerate(groups.bearers) for name in bearer.names}
        entities = [numbers[mention.span.start] if mention.kind == NAME else UNKNOWN for mention in mentions]
        return Mentions(mentions, np.array(entities, int)), groups

    def linked(self, evidence: Evidence, threshold: float) -> Linked:
        """The entities, and who spoke each utterance. A name with a confidence under `threshold` is withheld."""
        answers = [question.answer for question in attribution.questions(self.attribution, evidence)]
        answers, speakers = _with_doubt_withheld(evidence, answers, threshold)
        authors: dict[_Who, list[Mention]] = defaultdict(list)
        for number, who in sorted(speakers.items()):
            authors[who].append(evidence.mentions.items[number])
        withheld = {mention.span for who, own in authors.items() if who[0] == "withheld" for mention in own}
        entities = {
            ("named", number): _named(bearer, authors.get(("named", number), []), withheld)
            for number, bearer in enumerate(evidence.bearers)
        }
        for who, own in authors.items():
            if who[0] != "named":
                entities[who] = Entity(own[0].type, tuple(mention.span for mention in own))
        persons = [item.span.start for item in evidence.mentions.items if item.kind == NAME and item.type == "person"]
        roles = _attributes(evidence, ROLE)
        affiliations = _attributes(evidence, AFFILIATION)
        for who in authors:
            entity = replace(entities[who], role=roles.get(who), affiliation=affiliations.get(who))
            if entity.type == "person":
                entity = replace(entity, gender=gender.marked(self.gender, evidence.passage, entity, persons))
            entities[who] = entity
        found = [entity for entity in entities.values() if entity.mentions]
        return Linked(tuple(sorted(found, key=lambda entity: entity.mentions[0].start)), answers)


def _with_doubt_withheld(
    evidence: Evidence, answers: Sequence[Attribution], threshold: float
) -> tuple[list[Attribution], dict[int, _Who]]:
    """The answers, and whose each author is. A doubtful name's author becomes somebody with no name.

    If that author also speaks where its name is sure, the doubt was about the author, so the quotation gets none.
    """
    speakers: dict[int, _Who] = {}
    for answer in answers:
        if answer.entity != NAMELESS and answer.confidence >= threshold:
            speakers[answer.author] = ("named", answer.entity)
        elif answer.entity == NAMELESS and answer.author != NOBODY:
            speakers[answer.author] = ("nameless", evidence.origins[answer.author])
    kept = []
    for answer in answers:
        if answer.entity == NAMELESS or answer.confidence >= threshold:
            kept.append(answer)
        elif speakers.setdefault(answer.author, ("withheld", answer.author))[0] == "named":
            kept.append(Attribution(NOBODY, NAMELESS, 0.0))
        else:
            kept.append(Attribution(answer.author, NAMELESS, 0.0))
    return kept, speakers


def _named(bearer: forms.Bearer, authors: Sequence[Mention], withheld: set[Span]) -> Entity:
    names = sorted((name for name in bearer.names if name not in withheld), key=_start)
    mentions = sorted([*names, *(author.span for author in authors if author.kind != NAME)], key=_start)
    return Entity(bearer.name.type, tuple(mentions), bearer.name.span, tuple(names))


def _attributes(evidence: Evidence, kind: int) -> dict[_Who, Span]:
    """Each entity's likeliest role, or affiliation. Of two that are about as likely, the earlier is kept."""
    chances: dict[_Who, float] = {}
    spans: dict[_Who, Span] = {}
    for number, mention in enumerate(evidence.mentions.items):
        if mention.kind == kind:
            entity, share = max(evidence.owners[number].items(), key=lambda item: item[1])
            if entity != NAMELESS and mention.span in evidence.bearers[entity].names:
                continue  # nobody is their own affiliation
            who = ("nameless", evidence.origins[number]) if entity == NAMELESS else ("named", entity)
            chance = share * math.exp(mention.certainty / 2)
            if chance > max(1.25 * chances.get(who, 0.0), _LEAST_ATTRIBUTE_CHANCE):
                chances[who] = chance
                spans[who] = mention.span
    return spans


def _start(span: Span) -> int:
    return span.start
