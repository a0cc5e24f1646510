"""The turns of an interview, by their layout. The labelled corpora have too few for the network to be sure of them."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from quotex.coref.mentions import DESCRIPTION, NAME, ROLE, Mention
from quotex.document import Span
from quotex.joint.decoding import ScoredPiece
from quotex.joint.pointers import Piece
from quotex.text.lang import RELEASED

_LONGEST_LABEL = 6  # tokens
_NOBODY = frozenset((word,) for word in "q a p r question answer pergunta resposta".split())
_SEPARATORS = (":", "-")
_CERTAINTY = math.log(0.9)  # a rule has no probabilities of its own, and is not always right
_EVIDENCE = (_CERTAINTY,) * 3


class Turn(NamedTuple):
    """A paragraph such as "Rui Lemos: Não há atraso."."""

    speaker: Span
    said: Span


def turns(words: Sequence[str], paragraphs: np.ndarray, mentions: Sequence[Span]) -> list[Turn]:
    """A label is a speaker's only if it asks a question that somebody answers, or gives such an answer."""
    edges = [0, *(np.flatnonzero(np.diff(paragraphs)) + 1).tolist(), len(words)]
    labelled = [_labelled(words, Span(*edge)) for edge in pairwise(edges)]
    mentioned = {mention.start for mention in mentions}

    def label(turn: Turn) -> tuple[str, ...]:
        return tuple(word.lower() for word in words[turn.speaker.slice])

    speakers: set[tuple[str, ...]] = set()
    for asked, answered in pairwise(labelled):
        if asked and answered and words[asked.said.end - 1] == "?" and label(asked) != label(answered):
            is_somebody = len(label(answered)) > 1 or answered.speaker.start in mentioned  # and not "Resultado:"
            if is_somebody:
                speakers |= {label(asked), label(answered)}
    speakers -= _NOBODY
    surnames = {speaker[-1] for speaker in speakers}

    def is_alone(turn: Turn) -> bool:
        """Several turns in one paragraph are left to the network."""
        return not any(b in _SEPARATORS and a.lower() in surnames for a, b in pairwise(words[turn.said.slice]))

    return [turn for turn in labelled if turn and label(turn) in speakers and is_alone(turn)]


def _labelled(words: Sequence[str], paragraph: Span) -> Turn | None:
    """Words in marks are left to the network."""
    for at in range(paragraph.start, min(paragraph.start + _LONGEST_LABEL + 1, paragraph.end - 1)):
        if words[at] in _SEPARATORS and at > paragraph.start and words[at + 1] not in ('"', "'"):
            return Turn(Span(paragraph.start, at), Span(at + 1, paragraph.end))
        if not (words[at][0].isupper() or words[at] in RELEASED.name_links):
            break
    return None


def pieces_with_turns(spoken: Sequence[Turn], certainties: Mapping[Piece, float]) -> dict[Piece, float]:
    """Each piece's certainty, where each turn is one direct quotation and its paragraph has no other."""
    taken = _tokens(spoken)
    kept = {
        piece: certainty
        for piece, certainty in certainties.items()
        if taken.isdisjoint(range(piece.span.start, piece.span.end))
    }
    return kept | {Piece(turn.said, "direct"): _CERTAINTY for turn in spoken}


def mentions_with_turns(spoken: Sequence[Turn], tagged: list[Mention]) -> list[Mention]:
    """The mentions, with each turn's label among them. An untagged label of one word may be a mere noun."""
    if not spoken:
        return tagged
    exact = {mention.span: mention for mention in tagged if mention.kind < ROLE}
    labels = []
    for turn in spoken:
        kind = NAME if turn.speaker.end - turn.speaker.start > 1 else DESCRIPTION
        labels.append(
            exact.get(turn.speaker, Mention(turn.speaker, kind, "person"))._replace(speaks=True, as_author=0.0)
        )
    taken = {at for turn in spoken for at in range(turn.speaker.start, turn.speaker.end)}
    return labels + [mention for mention in tagged if taken.isdisjoint(range(mention.span.start, mention.span.end))]


def _tokens(spoken: Sequence[Turn]) -> set[int]:
    return {at for turn in spoken for at in range(turn.speaker.start, turn.said.end)}


def with_turns(
    spoken: Sequence[Turn], found: Sequence[ScoredPiece], mentions: Sequence[Span]
) -> tuple[list[ScoredPiece], list[Span]]:
    """For version 1: each turn is one direct quotation, in place of its paragraph's direct ones and mentions."""
    taken = _tokens(spoken)

    def is_free(span: Span) -> bool:
        return taken.isdisjoint(range(span.start, span.end))

    kept = [item for item in found if item.piece.kind != "direct" or is_free(item.piece.span)]
    kept += [ScoredPiece(Piece(turn.said, "direct"), None, turn.speaker, _EVIDENCE) for turn in spoken]
    authors = (item.author for item in kept if item.author)
    return sorted(kept, key=lambda item: item.piece), sorted({*filter(is_free, mentions), *authors})
