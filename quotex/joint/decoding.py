"""From a document's features to its quotations: read it in chunks, decode the tags, and follow the pointers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from quotex.coref.mentions import unlinked
from quotex.document import Span
from quotex.joint import network, pointers, tags
from quotex.joint.features import TokenFeatures
from quotex.joint.pointers import Choices, Piece
from quotex.joint.runtime import Encoder
from quotex.nn.arrays import NUMPY
from quotex.text.intervals import outermost

CHUNK = 2000  # tokens that are kept from one reading
MARGIN = 100  # those on each side of them, which serve only as context
PIECES_AT_ONCE = 64  # each takes some 100 KB while its choices are scored
_WALLED = ("indirect", "inner", "name", "mention", "author", "role")  # layers whose spans keep to one paragraph


class ScoredPiece(NamedTuple):
    piece: Piece
    cue: Span | None
    author: Span | None
    evidence: tuple[float, float, float]  # log-probabilities: the piece's boundaries, the pointer, the author's


class Reading(NamedTuple):
    """What the BiLSTM made of a document. Only the states at which a span may begin or end are kept, so a book fits."""

    layers: dict[str, np.ndarray]  # log-probabilities: (tokens, tags) for each layer
    states: np.ndarray
    rows: np.ndarray  # of each token, in `states`


class Decoder:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights = weights
        self.encoder = Encoder(weights)
        self.layers = (*tags.LAYERS, *tags.NAME_LAYERS) if network.links_names(weights) else tags.LAYERS

    def decode(self, page: TokenFeatures, encoded: np.ndarray | None = None) -> tuple[list[ScoredPiece], list[Span]]:
        """The pieces of quotations, and the mentions. A network that links names does better through `naming.py`."""
        if not len(page):
            return [], []
        reading = self.read(page, encoded)
        certainties = tagged_pieces(page, reading.layers)
        pieces = sorted(certainties)
        quoted = quoted_tokens(pieces, len(page))
        cues = self.cues(page, reading, pieces, quoted)
        layers = [name for name in ("mention", "author", "name") if name in reading.layers]
        authors = self._best("author", page, reading, pieces, candidates(reading, layers, quoted), cues)
        found = [
            ScoredPiece(piece, cue, author, (certainties[piece], pointed, certain))
            for piece, cue, (author, pointed, certain) in zip(pieces, cues, authors, strict=True)
        ]
        mentions = {span for span in tags.viterbi(reading.layers["mention"]) if not quoted[span.start]}
        return found, sorted(mentions.union(item.author for item in found if item.author))

    def tag_probabilities(self, page: TokenFeatures, encoded: np.ndarray | None = None) -> np.ndarray:
        """(tokens, layers, tags), for a document that is not empty."""
        layers = self.read(page, encoded).layers
        shares = np.exp(np.stack([layers[name] for name in tags.LAYERS], axis=1))
        return shares / shares.sum(axis=-1, keepdims=True)  # closing off the edges counts some tags twice

    def read(self, page: TokenFeatures, encoded: np.ndarray | None) -> Reading:
        """Each token's tag scores, and the states that the pointers may need, for a document that is not empty."""
        scores = np.empty((len(self.layers), len(page), len(tags.TAGS)), np.float32)
        of_spans = scores[:-1] if self.layers[-1] == "type" else scores
        needed = np.zeros(len(page), bool)
        breaks = np.flatnonzero(np.diff(page.paragraphs))
        needed[[*page.marked.values(), *page.last_stops, *breaks, *(breaks + 1)]] = True
        kept = []
        walls = _walls(page) if network.links_names(self.weights) else np.empty(0, int)
        needed[walls] = True
        needed[walls - 1] = True
        needed[[at for opening, closing in page.marked.items() for at in (opening + 1, closing - 1)]] = True
        for start in range(0, len(page), CHUNK):
            before = min(start, MARGIN)
            own = slice(start, start + CHUNK)
            read = slice(start - before, start + CHUNK + MARGIN)
            batch = {"vectors": page.vectors[read], "features": page.features[read].ravel()}
            if encoded is not None:
                batch["encoded"] = encoded[read].astype(np.float32)
            states = self.encoder(network.embedded(NUMPY, self.weights, batch))[before : before + CHUNK]
            scores[: len(tags.LAYERS), own] = _by_layer(network.tag_scores(NUMPY, self.weights, states), len(states))
            if network.links_names(self.weights):
                name_scores = network.name_scores(NUMPY, self.weights, states)
                scores[len(tags.LAYERS) :, own] = _by_layer(name_scores, len(states))
            if start == 0:
                tags.close_off(of_spans[:, 0], tags.BEGIN)
            if start + CHUNK >= len(page):
                tags.close_off(of_spans[:, -1], tags.END)
            needed[own] |= tags.may_bound(of_spans[:, own]).any(axis=0)
            kept.append(states[needed[own]])
        layers = dict(zip(self.layers, scores, strict=True))
        for name in _WALLED if len(walls) else ():
            tags.split_at(layers[name], walls)
        return Reading(layers, np.concatenate(kept), needed.cumsum() - 1)

    def cues(
        self, page: TokenFeatures, reading: Reading, pieces: Sequence[Piece], quoted: np.ndarray
    ) -> list[Span | None]:
        """Each piece's cue, or None."""
        found = self._best("cue", page, reading, pieces, candidates(reading, ["cue"], quoted), [None] * len(pieces))
        return [cue for cue, _, _ in found]

    def pointed(
        self, role: str, reading: Reading, pieces: Sequence[Piece], offered: Mapping[Span, float], options: Choices
    ) -> np.ndarray:
        """(pieces, columns): the log-probability of each choice, which takes in its candidate's own certainty."""
        certainties = np.array([*offered.values(), 0.0])  # the last is for NONE
        own = reading.rows[pointers.ends([piece.span for piece in pieces])]
        theirs = reading.rows[pointers.ends(list(offered))]
        found = []
        for start in range(0, len(pieces), PIECES_AT_ONCE):
            part = Choices(*(array[start : start + PIECES_AT_ONCE] for array in options))
            needed, local = np.unique(part.targets, return_inverse=True)  # NONE is always among them, and first
            renumbered = part._replace(targets=local.reshape(part.targets.shape) - 1)
            batch = pointers.inputs(role, own[start : start + PIECES_AT_ONCE], theirs[needed[1:]], renumbered)
            scores = network.pointer_scores(NUMPY, self.weights, role, reading.states, batch)
            found.append(NUMPY.log_softmax(scores + certainties[part.targets]))
        return np.concatenate(found)

    def _best(
        self,
        role: str,
        page: TokenFeatures,
        reading: Reading,
        pieces: Sequence[Piece],
        offered: Mapping[Span, float],
        cues: Sequence[Span | None],
    ) -> list[tuple[Span | None, float, float]]:
        """For each piece: its choice, the log-probability of choosing it, and the candidate's own certainty."""
        if not pieces or not offered:
            return [(None, 0.0, 0.0)] * len(pieces)
        spans = list(offered)
        options = pointers.choices(role, page, pieces, spans, cues)
        if role == "author" and network.links_names(self.weights):
            options = pointers.with_entities(options, pieces, unlinked(spans), np.arange(len(spans)))
        scores = self.pointed(role, reading, pieces, offered, options)
        targets = options.targets[np.arange(len(scores)), scores.argmax(axis=1)]
        return [
            (None, score, 0.0) if target == pointers.NONE else (spans[target], score, offered[spans[target]])
            for target, score in zip(targets.tolist(), scores.max(axis=1).tolist(), strict=True)
        ]


def quoted_tokens(pieces: Sequence[Piece], length: int) -> np.ndarray:
    """Whether each token lies in a direct quotation."""
    quoted = np.zeros(length, bool)
    for piece in pieces:
        if piece.kind == "direct":
            quoted[piece.span.slice] = True
    return quoted


def candidates(reading: Reading, layers: Sequence[str], quoted: np.ndarray) -> dict[Span, float]:
    """The spans of some layers that are not quoted, in order, each with its highest certainty in any of them."""
    spans = {span for name in layers for span in tags.viterbi(reading.layers[name])}
    free = sorted(span for span in spans if not (quoted[span.start] and quoted[span.end - 1]))
    return {span: max(tags.certainty(reading.layers[name], span) for name in layers) for span in free}


def _walls(page: TokenFeatures) -> np.ndarray:
    """The tokens that begin a paragraph outside marks. Only a direct quotation may run across them."""
    begins = np.diff(page.paragraphs, prepend=0) > 0
    begins[0] = False
    for opening, closing in page.marked.items():
        begins[opening + 1 : closing + 1] = False
    return np.flatnonzero(begins)


def _by_layer(scores: np.ndarray, tokens: int) -> np.ndarray:
    return scores.reshape(tokens, -1, len(tags.TAGS)).transpose(1, 0, 2)


def tagged_pieces(page: TokenFeatures, layers: Mapping[str, np.ndarray], eagerness: float = 0.0) -> dict[Piece, float]:
    """Each piece, with the certainty of its boundaries. `eagerness` is as for `tags.viterbi`."""
    pieces = {
        Piece(_within_paragraph(page, span), "direct"): tags.certainty(layers["direct"], span)
        for span in tags.viterbi(layers["direct"], eagerness)
    }
    for layer in ("inner", "indirect"):
        for span in tags.viterbi(layers[layer], eagerness):
            # A clause that takes in an opening mark takes in its closing one too.
            opened = page.marked.keys() & range(span.start, span.end)
            end = max([span.end, *(page.marked[at] + 1 for at in opened)])
            if page.marked.get(span.start) != end - 1 or Piece(Span(span.start + 1, end - 1), "direct") not in pieces:
                pieces[Piece(Span(span.start, end), "indirect")] = tags.certainty(layers[layer], span)
    return pieces


def filled_out(page: TokenFeatures, pieces: Mapping[Piece, float], cue_scores: np.ndarray) -> dict[Piece, float]:
    """The pieces, where direct ones that fill most of a pair of marks become all of it, unless a cue lies between."""
    partial = [p for p in pieces if p.kind == "direct" and page.marked.get(p.span.start - 1) != p.span.end]
    nested = [Span(opening + 1, closing) for opening, closing in page.marked.items()] if partial else []
    wholes = outermost(nested)
    parts: dict[Span, list[Piece]] = defaultdict(list)
    for piece in partial:
        at = bisect_right(wholes, piece.span.start, key=attrgetter("start")) - 1
        if at >= 0 and wholes[at].contains(piece.span):
            parts[wholes[at]].append(piece)
    found = dict(pieces)
    for whole, own in parts.items():
        is_left_out = np.ones(whole.end - whole.start, bool)
        for piece in own:
            is_left_out[piece.span.start - whole.start : piece.span.end - whole.start] = False
        has_cue = (cue_scores[whole.slice][is_left_out].argmax(axis=1) != tags.OUTSIDE).any()
        if is_left_out.mean() <= 0.5 and not has_cue:
            found[Piece(whole, "direct")] = min(found.pop(piece) for piece in own)
    return found


def _within_paragraph(page: TokenFeatures, span: Span) -> Span:
    """Where no pair of marks bounds speech, its paragraph does, full stop and all."""
    first = page.paragraphs[span.start]
    last = page.paragraphs[span.end - 1]
    if first == last or span.start - 1 in page.marked:
        return Span(span.start, span.end + 1) if span.end in page.last_stops else span
    if span.end in page.unopened:
        return Span(int(page.paragraphs.searchsorted(last)), span.end)
    return Span(span.start, int(page.paragraphs.searchsorted(first, "right")))
