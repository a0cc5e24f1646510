"""From a page to its quotations: read it in chunks, decode the tags, and follow the pointers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from quotex.document import Span
from quotex.joint import network, pointers, tags
from quotex.joint.features import TokenFeatures
from quotex.joint.pointers import Piece
from quotex.joint.runtime import Encoder
from quotex.nn.arrays import NUMPY

CHUNK, MARGIN = 2000, 100  # tokens kept from one reading, and those on each side that serve only as context
_PIECES_AT_ONCE = 500


class ScoredPiece(NamedTuple):
    piece: Piece
    cue: Span | None
    author: Span | None
    evidence: tuple[float, float, float]  # log-probabilities: the piece's boundaries, the pointer, the author's


class _States(NamedTuple):
    """Only the states at which a span may begin or end are kept, which lets a book fit in memory."""

    kept: np.ndarray
    rows: np.ndarray  # of each token, in `kept`


class Decoder:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self.weights, self.encoder = weights, Encoder(weights)

    def decode(self, page: TokenFeatures, encoded: np.ndarray | None = None) -> tuple[list[ScoredPiece], list[Span]]:
        """The pieces of quotations, and the mentions."""
        if not len(page):
            return [], []
        states, scores = self._read(page, encoded)
        layers = dict(zip(tags.LAYERS, scores.transpose(1, 0, 2), strict=True))
        certainties = _pieces(page, layers)
        pieces = sorted(certainties)
        spoken = np.zeros(len(page), bool)
        for piece in pieces:
            spoken[piece.span.slice] |= piece.kind == "direct"

        tagged = {name: tags.viterbi(layers[name]) for name in ("cue", "mention", "author")}

        def candidates(*names: str) -> dict[Span, float]:
            spans = {span for name in names for span in tagged[name]}
            free = sorted(span for span in spans if not (spoken[span.start] and spoken[span.end - 1]))
            return {span: max(tags.certainty(layers[name], span) for name in names) for span in free}

        cues = [cue for cue, _, _ in self._point("cue", page, states, pieces, candidates("cue"), [None] * len(pieces))]
        authors = list(self._point("author", page, states, pieces, candidates("mention", "author"), cues))
        found = [
            ScoredPiece(piece, cue, author, (certainties[piece], pointed, certain))
            for piece, cue, (author, pointed, certain) in zip(pieces, cues, authors, strict=True)
        ]
        mentions = {span for span in tagged["mention"] if not spoken[span.start]}
        return found, sorted(mentions.union(item.author for item in found if item.author))

    def tag_probabilities(self, page: TokenFeatures) -> np.ndarray:
        """(tokens, layers, tags), for a page that is not empty."""
        shares = np.exp(self._read(page, None)[1])
        return shares / shares.sum(axis=-1, keepdims=True)  # closing off the edges counts some tags twice

    def _read(self, page: TokenFeatures, encoded: np.ndarray | None) -> tuple[_States, np.ndarray]:
        """The states that the pointers may need, and each token's tag scores: (tokens, layers, tags)."""
        scores = np.empty((len(page), len(tags.LAYERS), len(tags.TAGS)), np.float32)
        needed, kept = np.zeros(len(page), bool), []
        breaks = np.flatnonzero(np.diff(page.paragraphs))
        needed[[*page.marked.values(), *page.last_stops, *breaks, *(breaks + 1)]] = True
        for start in range(0, len(page), CHUNK):
            before = min(start, MARGIN)
            own, read = slice(start, start + CHUNK), slice(start - before, start + CHUNK + MARGIN)
            batch = {"vectors": page.vectors[read], "features": page.features[read].ravel()}
            if encoded is not None:
                batch["encoded"] = encoded[read].astype(np.float32)
            states = self.encoder(network.embedded(NUMPY, self.weights, batch))[before : before + CHUNK]
            scores[own] = network.tag_scores(NUMPY, self.weights, states).reshape(scores[own].shape)
            if start == 0:
                tags.close_off(scores[0], tags.BEGIN)
            if start + CHUNK >= len(page):
                tags.close_off(scores[-1], tags.END)
            needed[own] |= tags.may_bound(scores[own]).any(axis=1)
            kept.append(states[needed[own]])
        return _States(np.concatenate(kept), needed.cumsum() - 1), scores

    def _point(
        self,
        role: str,
        page: TokenFeatures,
        states: _States,
        pieces: Sequence[Piece],
        candidates: Mapping[Span, float],
        cues: Sequence[Span | None],
    ) -> Iterator[tuple[Span | None, float, float]]:
        """For each piece: its choice, the log-probability of choosing it, and the candidate's own certainty."""
        if not pieces or not candidates:
            yield from [(None, 0.0, 0.0)] * len(pieces)
            return
        spans = list(candidates)
        certainties = np.array([*candidates.values(), 0.0])  # the last is for NONE
        options = pointers.choices(role, page, pieces, spans, cues)
        own, theirs = (states.rows[pointers.ends(some)] for some in ([piece.span for piece in pieces], spans))
        for start in range(0, len(pieces), _PIECES_AT_ONCE):
            part = pointers.Choices(*(array[start : start + _PIECES_AT_ONCE] for array in options))
            needed, local = np.unique(part.targets, return_inverse=True)  # NONE is always among them, and first
            renumbered = part._replace(targets=local.reshape(part.targets.shape) - 1)
            batch = pointers.inputs(role, own[start : start + _PIECES_AT_ONCE], theirs[needed[1:]], renumbered)
            scores = network.pointer_scores(NUMPY, self.weights, role, states.kept, batch)
            scores = NUMPY.log_softmax(scores + certainties[part.targets])
            targets = part.targets[np.arange(len(scores)), scores.argmax(axis=1)]
            chosen = (None if target == pointers.NONE else spans[target] for target in targets.tolist())
            yield from zip(chosen, scores.max(axis=1).tolist(), certainties[targets].tolist(), strict=True)


def _pieces(page: TokenFeatures, layers: Mapping[str, np.ndarray]) -> dict[Piece, float]:
    """Each piece, with the certainty of its boundaries."""
    pieces = {
        Piece(_within_paragraph(page, span), "direct"): tags.certainty(layers["direct"], span)
        for span in tags.viterbi(layers["direct"])
    }
    for layer in ("inner", "indirect"):
        for span in tags.viterbi(layers[layer]):
            # A clause that takes in an opening mark takes in its closing one too.
            opened = page.marked.keys() & range(span.start, span.end)
            end = max([span.end, *(page.marked[at] + 1 for at in opened)])
            if page.marked.get(span.start) != end - 1 or Piece(Span(span.start + 1, end - 1), "direct") not in pieces:
                pieces[Piece(Span(span.start, end), "indirect")] = tags.certainty(layers[layer], span)
    return pieces


def _within_paragraph(page: TokenFeatures, span: Span) -> Span:
    """Where no pair of marks bounds speech, its paragraph does, full stop and all."""
    first, last = page.paragraphs[[span.start, span.end - 1]]
    if first == last or span.start - 1 in page.marked:
        return Span(span.start, span.end + (span.end in page.last_stops))
    if span.end in page.unopened:
        return Span(int(page.paragraphs.searchsorted(last)), span.end)
    return Span(span.start, int(page.paragraphs.searchsorted(first, "right")))
