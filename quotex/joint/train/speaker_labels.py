"""What a labelled document teaches about its speakers: the tags of names and roles, and which links are right."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from quotex.coref import links
from quotex.coref.mentions import (
    AFFILIATION,
    DESCRIPTION,
    NAME,
    ROLE,
    TYPES,
    UNKNOWN,
    Meanings,
    Mention,
    Mentions,
    Passage,
    in_order,
)
from quotex.document import Document, Entity, Span
from quotex.joint import tags
from quotex.joint.features import TokenFeatures
from quotex.text.alignment import tokens_in
from quotex.text.intervals import outermost
from quotex.text.lang import WordLists

_EMPHASIS = 2.0  # of an author's link, against that of a role's or of one tag
_AROUND = 7  # tokens beside a name in which its bearer's role and affiliation may stand
# How often a tagger misses a description, fails to see that an author speaks, and takes somebody else for one.
_MISSED = 0.05
_NOT_HEARD = 0.15
_MISHEARD = 0.015

Phrases = frozenset[tuple[str, ...]]


class LinkTargets(NamedTuple):
    choices: links.Links
    right: np.ndarray  # (asking mentions, columns)
    emphasis: np.ndarray  # each row's weight in the loss


@dataclass(frozen=True)
class SpeakerLabels:
    passage: Passage
    mentions: Mentions
    layers: dict[str, np.ndarray]  # the tags of tags.NAME_LAYERS, and of the layers "mention" and "author"
    owners: np.ndarray  # each mention's labelled entity; UNKNOWN for a decoy

    @classmethod
    def of(
        cls,
        page: TokenFeatures,
        labels: Document,
        lists: WordLists,
        phrases: Phrases,
        complete: bool,
        meanings: Meanings | None = None,
    ) -> "SpeakerLabels":
        """`labels` count tokens. They are `complete` if they have every name, as NewsQuotes' do.

        Other labels have all the mentions of some entities, and do not say which of them are names.
        """
        passage = replace(passage_of(page, labels, lists), meanings=meanings)
        if not complete:
            labels = replace(labels, entities=tuple(_with_names(e, labels, phrases) for e in labels.entities))
        owned = dict(_labelled_mentions(passage, labels))
        # Complete labels leave out the pronouns and descriptions that are no authors, which the tagger will find.
        decoys = list(_decoys(passage, owned, phrases)) if complete else []
        items = in_order([*owned, *decoys])
        owners = np.array([owned.get(item, UNKNOWN) for item in items], int)
        is_name = np.array([item.kind == NAME for item in items], bool)
        layers = _layers(passage, labels, owned)
        for decoy in decoys:
            layers["mention"][decoy.span.slice] = tags.UNLABELLED
        if complete:
            _excuse_attributes(layers, labels)
        else:
            _excuse_names(layers, labels, lists)
        return cls(passage, Mentions(items, np.where(is_name, owners, UNKNOWN)), layers, owners)

    def as_if_tagged(self, chance: random.Random) -> "SpeakerLabels":
        """With a tagger's mistakes among the mentions, so that the pointers learn to doubt it. The tags stay true."""
        kept = []
        items = []
        for number, item in enumerate(self.mentions.items):
            if item.kind == DESCRIPTION and chance.random() < _MISSED:
                continue
            is_mistaken = item.kind < ROLE and chance.random() < (_NOT_HEARD if item.speaks else _MISHEARD)
            items.append(item._replace(speaks=not item.speaks) if is_mistaken else item)
            kept.append(number)
        return replace(self, mentions=Mentions(items, self.mentions.entities[kept]), owners=self.owners[kept])

    def link_targets(self) -> LinkTargets | None:
        """What the link is to learn, or None if every mention is a name."""
        kinds = self.mentions.kinds
        asking = np.flatnonzero((kinds != NAME) & (self.owners != UNKNOWN))
        if not len(asking):
            return None
        options = links.choices(self.passage, self.mentions, asking)
        has_name = np.isin(self.owners, self.mentions.entities)
        # Only speakers' roles are labelled, so a named one's role would give the answer away.
        is_barred = ((kinds == ROLE) & has_name)[options.targets]
        targets = np.where(is_barred, links.NOBODY, options.targets)
        right = (targets != links.NOBODY) & (self.owners[targets] == self.owners[asking, None])
        right[:, 0] = ~has_name[asking] & ~right.any(axis=1)
        emphasis = right.any(axis=1) * np.where(kinds[asking] < ROLE, _EMPHASIS, 1.0)
        return LinkTargets(options._replace(targets=targets), right, emphasis)


def passage_of(page: TokenFeatures, labels: Document, lists: WordLists) -> Passage:
    """What the linker is told of a labelled document's tokens."""
    quoted = np.zeros(len(page), bool)
    for span, _ in labels.pieces("direct"):
        quoted[span.slice] = True
    return Passage([word.lower() for word in labels.words], page.sentences, page.paragraphs, quoted, lists)


def has_names(document: Document) -> bool:
    """Whether its labels say where names stand, and so may be taken for complete."""
    return any(entity.named for entity in document.entities)


def author_phrases(documents: Iterable[Document], lang: str) -> Phrases:
    """The words, in lower case, of the short authors that are no names, in completely labelled documents."""
    found = set()
    for document in documents:
        for entity in document.entities:
            for mention in set(entity.mentions).difference(entity.named):
                found.add(tuple(token.text.lower() for token in tokens_in(document.written(mention), lang)))
    return frozenset(phrase for phrase in found if len(phrase) <= 2)


def _with_names(entity: Entity, labels: Document, phrases: Phrases) -> Entity:
    """The scorer's reading of such labels: a name's first and last words are capitalised."""

    def is_name(mention: Span) -> bool:
        words = labels.words[mention.slice]
        return words[0][0].isupper() and words[-1][0].isupper() and tuple(map(str.lower, words)) not in phrases

    return entity if entity.named else replace(entity, named=tuple(filter(is_name, entity.mentions)))


def _labelled_mentions(passage: Passage, labels: Document) -> Iterator[tuple[Mention, int]]:
    speaking = set(_stated_authors(passage, labels))
    names = set(outermost(span for entity in labels.entities for span in entity.named))
    authors = {quote.author for quote in labels.quotes if quote.author}
    unlisted = [Entity("other", (author,), typed=False) for author in sorted(authors.difference(labels.mentions()))]
    seen = set()
    for number, entity in enumerate([*labels.entities, *unlisted]):
        for span in dict.fromkeys([*entity.named, *entity.mentions]):
            if span not in seen:
                seen.add(span)
                kind = NAME if span in names else passage.kind_of(span)
                yield Mention(span, kind, entity.type if entity.typed else "", span in speaking), number
        if entity.role:
            yield Mention(entity.role, ROLE), number
        if entity.affiliation:
            yield Mention(entity.affiliation, AFFILIATION), number


def _stated_authors(passage: Passage, labels: Document) -> Iterator[Span]:
    """Those that stand by their quotation. A tagger cannot know that a mention will be an author sentences later."""
    sentences = passage.sentences
    for quote in labels.quotes:
        if author := quote.author:
            start = min(span.start for span in (*quote.content, quote.cue) if span)
            if sentences[author.start] >= sentences[max(start - 2, 0)] or passage.words[start - 1] == ":":
                yield author


def _decoys(passage: Passage, labelled: Iterable[Mention], phrases: Phrases) -> Iterator[Mention]:
    taken = passage.quoted.copy()
    for mention in labelled:
        title = 1 if mention.kind == NAME else 0  # in "o ministro Rui Lemos" the name is the only mention
        taken[max(mention.span.start - title, 0) : mention.span.end] = True
    words = passage.words
    spans = [Span(at, at + 1) for at, word in enumerate(words) if (word,) in phrases]
    spans += [Span(at, at + 2) for at, pair in enumerate(pairwise(words)) if pair in phrases]
    for span in outermost(spans):
        if not taken[span.slice].any():
            yield Mention(span, passage.kind_of(span))


def _layers(passage: Passage, labels: Document, mentions: Iterable[Mention]) -> dict[str, np.ndarray]:
    length = len(passage.words)
    spans: dict[str, list[Span]] = {name: [] for name in ("name", "role", "affiliation", "mention", "author")}
    types = np.full(length, tags.UNLABELLED)
    for mention in sorted(mentions, key=lambda mention: mention.kind == NAME):
        layer = {NAME: "name", ROLE: "role", AFFILIATION: "affiliation"}.get(mention.kind, "mention")
        spans[layer].append(mention.span)
        if mention.speaks:
            spans["author"].append(mention.span)
        if mention.kind < ROLE and mention.type in TYPES:
            types[mention.span.end - 1] = TYPES.index(mention.type)
    return {name: tags.encode(found, length) for name, found in spans.items()} | {"type": types}


def _excuse_attributes(layers: dict[str, np.ndarray], labels: Document) -> None:
    """Roles and affiliations are labelled for speakers only, so beside anybody else's name they are unknown."""
    authors = {quote.author for quote in labels.quotes}
    unknown = np.zeros(len(labels.words), bool)
    for entity in labels.entities:
        if entity.type == "person" and entity.name and authors.isdisjoint(entity.mentions):
            unknown[max(entity.name.start - _AROUND, 0) : entity.name.end + _AROUND] = True
            unknown[entity.name.slice] = False
    for name in ("role", "affiliation"):
        _excuse(layers[name], unknown)


def _excuse_names(layers: dict[str, np.ndarray], labels: Document, lists: WordLists) -> None:
    """Any other capitalised word may be part of a name that was not labelled."""
    capitalised = np.array([word[0].isupper() for word in labels.words], bool)
    is_link = np.array([word in lists.name_links for word in labels.words], bool)
    unknown = capitalised | (is_link & np.roll(capitalised, 1) & np.roll(capitalised, -1))
    _excuse(layers["name"], unknown & (layers["mention"] == tags.OUTSIDE))
    layers["role"][:] = tags.UNLABELLED
    layers["affiliation"][:] = tags.UNLABELLED
    if not labels.entities:  # mentions are labelled only in documents that quote somebody
        layers["mention"][:] = tags.UNLABELLED


def _excuse(layer: np.ndarray, unknown: Sequence[bool] | np.ndarray) -> None:
    layer[(layer == tags.OUTSIDE) & unknown] = tags.UNLABELLED
