"""Decoding for a network that links names: its tags and pointers become the evidence that the speaker linker weighs."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from quotex.coref import attribution, links
from quotex.coref.attribution import LEAST_CHANCE, NAMELESS, Chances, Evidence, Utterance
from quotex.coref.linker import SpeakerLinker
from quotex.coref.mentions import AFFILIATION, NAME, ROLE, TYPES, Meanings, Mention, Mentions, Passage, in_order
from quotex.document import Entity, Span
from quotex.joint import interviews, network, pointers, tags
from quotex.joint.decoding import (
    PIECES_AT_ONCE,
    Decoder,
    Reading,
    ScoredPiece,
    filled_out,
    quoted_tokens,
    tagged_pieces,
)
from quotex.joint.features import TokenFeatures
from quotex.joint.pointers import Piece
from quotex.nn.arrays import NUMPY
from quotex.text.lang import WordLists

# Taken off the log-probability of O, where a span is only a candidate and a later step decides.
_QUOTATION_EAGERNESS = 0.5
_AUTHOR_EAGERNESS = 2.0
_ATTRIBUTE_EAGERNESS = 1.0
_SPEAKS = math.log(0.25)  # the least log-probability of an author's boundaries
_CERTAINTY_WEIGHT = 0.4  # of a candidate's own certainty, beside the pointer's score


class Findings(NamedTuple):
    quotations: list[list[ScoredPiece]]  # the pieces of each of the evidence's utterances, with no author yet
    evidence: Evidence


def findings(
    decoder: Decoder,
    linker: SpeakerLinker,
    words: Sequence[str],
    page: TokenFeatures,
    reading: Reading,
    lists: WordLists,
    meanings: Meanings,
) -> Findings:
    """A document's quotations, and all that the network can tell of who spoke them."""
    certainties = tagged_pieces(page, reading.layers, _QUOTATION_EAGERNESS)
    certainties = filled_out(page, certainties, reading.layers["cue"])
    names = tags.viterbi(reading.layers["name"])
    turns = interviews.turns(words, page.paragraphs, names)
    if turns:
        certainties = interviews.pieces_with_turns(turns, certainties)
    pieces = sorted(certainties, key=lambda piece: (piece.span.start, piece.span.end, piece.kind))
    quoted = quoted_tokens(pieces, len(page))
    passage = Passage(list(map(str.lower, words)), page.sentences, page.paragraphs, quoted, lists, meanings)
    tagged = interviews.mentions_with_turns(turns, list(_tagged_mentions(reading, passage, names)))
    mentions, groups = linker.grouped(passage, in_order(tagged))
    cues = decoder.cues(page, reading, pieces, quoted)
    authors = _authors(decoder, page, reading, passage, mentions, pieces, cues)
    if turns:
        numbers = {item.span: number for number, item in enumerate(mentions.items) if item.kind < ROLE}
        labels = {Piece(turn.said, "direct"): numbers[turn.speaker] for turn in turns}
        cues = [None if piece in labels else cue for piece, cue in zip(pieces, cues, strict=True)]
        authors = [{labels[piece]: 1.0} if piece in labels else own for piece, own in zip(pieces, authors, strict=True)]
    quotations: dict[object, list[ScoredPiece]] = {}
    utterances = []
    for piece, cue, chances in zip(pieces, cues, authors, strict=True):
        key = cue if piece.kind == "indirect" and cue else piece  # its reporting clause may interrupt an indirect one
        if key not in quotations:
            utterances.append(Utterance(piece.span, piece.kind, cue, chances, certainties[piece]))
        quotations.setdefault(key, []).append(ScoredPiece(piece, cue, None, (certainties[piece], 0.0, 0.0)))
    owners, origins = attribution.followed(
        mentions, groups.doubts, *_links(decoder, reading, passage, mentions, authors)
    )
    evidence = Evidence(passage, mentions, groups.bearers, owners, origins, utterances)
    return Findings(list(quotations.values()), evidence)


def linked(
    found: Findings, linker: SpeakerLinker, threshold: float
) -> tuple[list[ScoredPiece], dict[ScoredPiece, float], tuple[Entity, ...]]:
    """The pieces with their authors, the confidence of each name that is given, and the entities."""
    entities, answers = linker.linked(found.evidence, threshold)
    pieces = []
    name_confidences = {}
    for quotation, utterance, answer in zip(found.quotations, found.evidence.utterances, answers, strict=True):
        author = None if answer.author == links.NOBODY else found.evidence.mentions.items[answer.author]
        pointed = math.log(min(utterance.authors.get(answer.author, LEAST_CHANCE), 1.0))
        for item in quotation:
            evidence = (item.evidence[0], pointed, author.certainty if author else 0.0)
            pieces.append(ScoredPiece(item.piece, item.cue, author.span if author else None, evidence))
            if answer.entity != NAMELESS:
                name_confidences[pieces[-1]] = round(answer.confidence, 3)
    return pieces, name_confidences, entities


def _tagged_mentions(reading: Reading, passage: Passage, names: Sequence[Span]) -> Iterator[Mention]:
    layers = reading.layers
    for span, kind in zip(names, _types_of_names(layers["type"], passage, names), strict=True):
        as_author = tags.certainty(layers["author"], span)
        yield Mention(span, NAME, kind, as_author > _SPEAKS, tags.certainty(layers["name"], span), as_author)
    name_at = {at: name for name in names for at in range(name.start, name.end)}
    for span in {
        *tags.viterbi(layers["mention"], _AUTHOR_EAGERNESS),
        *tags.viterbi(layers["author"], _AUTHOR_EAGERNESS),
    }:
        name = name_at.get(span.start)
        is_part_of_name = name is not None and name.end >= span.end
        if not is_part_of_name and not (passage.quoted[span.start] and passage.quoted[span.end - 1]):
            as_author = tags.certainty(layers["author"], span)
            certainty = max(tags.certainty(layers["mention"], span), as_author)
            kind = TYPES[layers["type"][span.end - 1, : len(TYPES)].argmax()]
            yield Mention(span, passage.kind_of(span), kind, as_author > _SPEAKS, certainty, as_author)
    for role, layer in ((ROLE, layers["role"]), (AFFILIATION, layers["affiliation"])):
        yield from (
            Mention(span, role, certainty=tags.certainty(layer, span))
            for span in tags.viterbi(layer, _ATTRIBUTE_EAGERNESS)
        )


def _types_of_names(scores: np.ndarray, passage: Passage, names: Sequence[Span]) -> list[str]:
    """Each name's type, on the evidence of all the places where the same words stand, and of its own above all."""
    own = np.exp(scores[[name.end - 1 for name in names], : len(TYPES)])
    numbers: dict[tuple[str, ...], int] = {}
    groups = [numbers.setdefault(tuple(passage.words[name.slice]), len(numbers)) for name in names]
    summed = np.zeros((len(numbers), len(TYPES)))
    np.add.at(summed, groups, own)
    shared = summed / summed.sum(axis=1, keepdims=True).clip(min=1e-9)
    return [TYPES[kind] for kind in (own + 2 * shared[groups]).argmax(axis=1).tolist()]


def possible_authors(passage: Passage, mentions: Mentions) -> np.ndarray:
    """The numbers of the names, pronouns and descriptions outside direct quotations."""
    return np.flatnonzero((mentions.kinds < ROLE) & ~passage.quoted[mentions.ends].all(axis=1))


def _authors(
    decoder: Decoder,
    page: TokenFeatures,
    reading: Reading,
    passage: Passage,
    mentions: Mentions,
    pieces: Sequence[Piece],
    cues: Sequence[Span | None],
) -> list[Chances]:
    numbers = possible_authors(passage, mentions)
    found: list[Chances] = [{} if len(numbers) else {links.NOBODY: 1.0} for _ in pieces]
    if not pieces or not len(numbers):
        return found
    offered = {
        mentions.items[number].span: _CERTAINTY_WEIGHT * mentions.items[number].certainty for number in numbers.tolist()
    }
    options = pointers.choices("author", page, pieces, list(offered), cues)
    options = pointers.with_entities(options, pieces, mentions, numbers)
    chances = np.exp(decoder.pointed("author", reading, pieces, offered, options))
    authors = np.where(options.targets == pointers.NONE, links.NOBODY, numbers[options.targets])
    likely = chances > LEAST_CHANCE
    for row, author, chance in zip(
        likely.nonzero()[0].tolist(), authors[likely].tolist(), chances[likely].tolist(), strict=True
    ):
        found[row][author] = chance
    return found


def _links(
    decoder: Decoder, reading: Reading, passage: Passage, mentions: Mentions, authors: Sequence[Chances]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The asking mentions, their targets, and the chance of each. Only those that might speak, or lead to one, ask."""
    wanted = mentions.speaks | (mentions.kinds >= ROLE)
    wanted[[author for chances in authors for author in chances if author != links.NOBODY]] = True
    asking = np.flatnonzero(wanted & (mentions.kinds != NAME))
    if not len(asking) or not authors:
        return asking[:0], np.empty((0, 1), int), np.empty((0, 1))
    options = links.choices(passage, mentions, asking)
    scores = []
    for start in range(0, len(asking), PIECES_AT_ONCE):
        ends, part = links.part_of(mentions, options, slice(start, start + PIECES_AT_ONCE))
        batch = links.inputs(reading.rows[ends], part)
        scores.append(network.link_scores(NUMPY, decoder.weights, reading.states, batch))
    return asking, options.targets, np.exp(np.concatenate(scores))
