"""For each piece of a quotation, the mentions or cues that it may point to, and how far away each is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from quotex.coref.mentions import UNKNOWN, Mentions
from quotex.document import Span
from quotex.joint.features import TokenFeatures

REACH = {"author": (14, 4), "cue": (3, 2)}  # candidates before and after; it keeps time and memory linear
_BLOCK = 24  # values that a feature may take
FEATURES = 9
ROWS = FEATURES * 2 * 3 * _BLOCK  # each feature, for each kind and each side: none, before, after
ENTITY_FEATURES = 4  # more, for the author pointer of a network that links names
ENTITY_ROWS = ENTITY_FEATURES * 2 * 3 * _BLOCK
NONE = -1
_BARRED = -1e4


class Piece(NamedTuple):
    span: Span
    kind: str


class Choices(NamedTuple):
    """Column 0 is the choice of nothing."""

    targets: np.ndarray  # (pieces, columns): an index into the candidates, or NONE
    features: np.ndarray  # (pieces, columns, features): rows of the pointer's table
    barrier: np.ndarray  # (pieces, columns): added to the scores, to bar the columns with no candidate


def ends(spans: Sequence[Span]) -> np.ndarray:
    """(spans, 2): the first and the last token of each."""
    return np.array([(span.start, span.end - 1) for span in spans], np.int32).reshape(-1, 2)


def choices(
    role: str, page: TokenFeatures, pieces: Sequence[Piece], candidates: Sequence[Span], cues: Sequence[Span | None]
) -> Choices:
    """`candidates` are sorted, and there is at least one. `cues` has each piece's own, where that is known."""
    own = ends([piece.span for piece in pieces])
    theirs = ends(candidates)
    steps = _steps(role)
    left = theirs[:, 0].searchsorted(own[:, :1])
    right = theirs[:, 0].searchsorted(own[:, 1:], "right")
    targets = np.where(steps < 0, left + steps, right + steps - 1)
    exists = (steps != 0) & (targets >= 0) & (targets < len(candidates))
    chosen = theirs[targets.clip(0, len(candidates) - 1)]
    # The tokens at which the stretch between a piece and a candidate begins and ends.
    start = np.where(steps < 0, chosen[..., 1], own[:, 1:])
    end = np.where(steps < 0, own[:, :1], chosen[..., 0])
    exists &= start < end

    def between(spans: Sequence[Span]) -> np.ndarray:
        starts = np.sort(ends(spans)[:, 0])
        return starts.searchsorted(end) - starts.searchsorted(start, "right")

    sentences = (page.sentences[end] - page.sentences[start]).clip(0, 5)
    every_cue = sorted(set(filter(None, cues))) if role == "author" else candidates
    cues_between = between(every_cue).clip(0, 3)
    measures = [
        np.broadcast_to(abs(steps), start.shape),
        (2 * np.log2((end - start).clip(min=1))).astype(int).clip(0, 17),
        sentences,
        (page.paragraphs[end] - page.paragraphs[start]).clip(0, 3),
        between([piece.span for piece in pieces]).clip(0, 3),
        sentences.clip(0, 2) * 4 + cues_between,
        _nearness_to_cue(page, chosen, ends(every_cue)),
        *_from_own_cue(cues, theirs, targets, chosen),
    ]
    features = _rows(role, pieces, measures, exists)
    barrier = np.where(exists | (steps == 0), 0, _BARRED)
    return Choices(np.where(exists, targets, NONE), features, barrier.astype(np.float32))


def with_entities(options: Choices, pieces: Sequence[Piece], mentions: Mentions, numbers: np.ndarray) -> Choices:
    """The author pointer's choices, with features of the candidates' entities. `numbers` are their mentions'."""
    own = ends([piece.span for piece in pieces])
    chosen = numbers[options.targets]
    history = mentions.history
    entities = mentions.entities[chosen]
    passed = mentions.ends[:, 0].searchsorted(own[:, :1])  # the mentions before the piece
    passed_and_inside = mentions.ends[:, 0].searchsorted(own[:, 1:], "right")
    spoke_last = (entities != UNKNOWN) & (passed > 0) & (entities == history.last_speaker[passed - 1])
    following = history.following[chosen]
    is_named_again = (chosen < passed) & (following < passed)
    is_named_inside = (following >= passed) & (following < passed_and_inside)
    speaking = mentions.speaks.cumsum()
    speakers_between = np.where(chosen < passed, speaking[passed - 1] - speaking[chosen], 0)
    measures = [
        mentions.kinds[chosen] * 8 + mentions.speaks[chosen] * 4 + speakers_between.clip(0, 3),
        mentions.frequencies[chosen] * 2 + (history.first[chosen] == chosen),
        history.turns[chosen].clip(0, 3) * 4 + spoke_last * 2 + mentions.speaks[chosen],
        is_named_again * 2 + is_named_inside,
    ]
    more = ROWS + _rows("author", pieces, measures, options.targets != NONE)
    return options._replace(features=np.concatenate([options.features, more], axis=-1))


def _steps(role: str) -> np.ndarray:
    """For each column, how many candidates before (below 0) or after the piece it is."""
    before, after = REACH[role]
    return np.concatenate([[0], -np.arange(1, before + 1), np.arange(1, after + 1)])


def _rows(role: str, pieces: Sequence[Piece], measures: Sequence[np.ndarray], exists: np.ndarray) -> np.ndarray:
    """(pieces, columns, measures): each value's row in the pointer's table."""
    is_direct = np.array([piece.kind == "direct" for piece in pieces])[:, None]
    group = (is_direct * 3 + np.sign(_steps(role)) % 3) * _BLOCK
    values = np.stack(measures, axis=-1) * exists[..., None]
    return (values + group[..., None] + np.arange(len(measures)) * 6 * _BLOCK).astype(np.int32)


def _from_own_cue(
    cues: Sequence[Span | None], candidates: np.ndarray, targets: np.ndarray, chosen: np.ndarray
) -> list[np.ndarray]:
    """How far a candidate is from the piece's own cue, in candidates and in tokens; 0 if it has no cue."""
    cue = ends([cue or Span(0, 1) for cue in cues])
    known = np.array([cue is not None for cue in cues])[:, None]
    steps = (targets - candidates[:, 0].searchsorted(cue[:, :1])).clip(-5, 3) + 6
    after = chosen[..., 0] > cue[:, 1:]
    tokens = np.where(after, chosen[..., 0] - cue[:, 1:], cue[:, :1] - chosen[..., 1])
    return [known * steps, known * (1 + 10 * after + np.digitize(tokens, [1, 2, 3, 4, 6, 9, 14, 22, 40]))]


def _nearness_to_cue(page: TokenFeatures, spans: np.ndarray, cues: np.ndarray) -> np.ndarray:
    """Whether a cue closely precedes or follows a candidate in its sentence: 4 grades on each side."""
    padded = np.concatenate([[0], np.sort(cues[:, 0]), [len(page) - 1]])
    at = padded[1:-1].searchsorted(spans[..., 0])
    grades = []
    for cue, edge, real in ((padded[at], spans[..., 0], at > 0), (padded[at + 1], spans[..., 1], at < len(cues))):
        near = real & (page.sentences[cue] == page.sentences[edge])
        grades.append(np.where(near, np.digitize(abs(cue - edge), [0, 3, 9]), 0))
    return 4 * grades[0] + grades[1]


def inputs(role: str, pieces: np.ndarray, candidates: np.ndarray, options: Choices) -> dict[str, np.ndarray]:
    """What the network reads. A piece stands in for its own choice of nothing, after the candidates."""
    owners = np.broadcast_to(np.arange(len(pieces))[:, None], options.targets.shape)
    chosen = np.where(options.targets == NONE, len(candidates) + owners, options.targets)
    numbers = {"pieces": pieces, "candidates": np.vstack([candidates, pieces]), "owners": owners, "chosen": chosen}
    batch = {f"{role}.{name}": array.ravel().astype(np.int32) for name, array in numbers.items()}
    return batch | {f"{role}.features": options.features.ravel(), f"{role}.barrier": options.barrier}
