"""Cut labelled documents into stretches, and put stretches together into training batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from quotex.document import Document, Span
from quotex.joint import network, pointers, tags
from quotex.joint.features import BLOCKS, TokenFeatures
from quotex.joint.pointers import Choices, Piece
from quotex.nn.reading import ABSENT, one_way
from quotex.text.intervals import outermost

_UNLABELLED = len(tags.TAGS)
_EMPHASIS = {"author": 2, "cue": 1}  # of a pointer's loss, against that of one tag
_ADVISED = 0.8  # the share of a tag's target that is a mentor's, where there is one (Hinton et al. 2015)


@dataclass(frozen=True)
class Example:
    """A page with all that is to be learned from it."""

    page: TokenFeatures
    tags: np.ndarray  # (tokens, layers)
    pieces: list[Piece]
    candidates: dict[str, list[Span]]
    answers: dict[str, list[Span | None]]  # for each role, what each piece points to
    encoded: np.ndarray | None = None
    advice: np.ndarray | None = None  # a mentor's probabilities: (tokens, layers, tags)

    @classmethod
    def of(
        cls, page: TokenFeatures, labels: Document, encoded: np.ndarray | None = None, decoys: Sequence[Span] = ()
    ) -> "Example":
        """`labels` count tokens. `decoys` are false mentions, such as the pointer will meet among predicted ones."""
        owners = {Piece(span, quote.kind): quote for quote in labels.quotes for span in quote.content}
        answers = {role: [getattr(quote, role) for quote in owners.values()] for role in pointers.REACH}
        cues, authors = (set(filter(None, answers[role])) for role in ("cue", "author"))
        mentions = authors.union(labels.mentions())
        spans = {kind: {piece.span for piece in owners if piece.kind == kind} for kind in ("direct", "indirect")}
        spans["inner"] = spans["indirect"].difference(outermost(spans["indirect"]))
        spans |= {"cue": cues, "mention": mentions, "author": authors}
        layered = np.column_stack([tags.encode(spans[layer], len(page)) for layer in tags.LAYERS])
        if not mentions:  # mentions are labelled only in documents that quote somebody
            layered[:, tags.LAYERS.index("mention")] = _UNLABELLED
        taken = layered[:, [tags.LAYERS.index("direct"), tags.LAYERS.index("mention")]].any(axis=1)
        mentions.update(decoy for decoy in decoys if not taken[decoy.slice].any())
        return cls(page, layered, list(owners), {"author": sorted(mentions), "cue": sorted(cues)}, answers, encoded)


def stretches(lesson: Example, length: int, random: np.random.Generator) -> Iterator[tuple[Example, Span]]:
    """Cut at the beginnings of sentences, and elsewhere each time."""
    sentences, start = lesson.page.sentences, 0
    while start < len(sentences):
        end = start + (length if start or len(sentences) <= length else int(random.integers(length // 4, length)))
        if end < len(sentences) and (boundary := int(sentences.searchsorted(sentences[end]))) > start:
            end = boundary
        yield lesson, Span(start, min(end, len(sentences)))
        start = end


def reading_orders(lengths: Sequence[int]) -> dict[str, np.ndarray]:
    """For sequences whose tokens lie one after another in the rows."""
    present = np.arange(max(lengths)) < np.array(lengths)[:, None]
    rows = np.where(present, present.cumsum().reshape(present.shape) - 1, ABSENT)
    orders = {}
    for way in network.DIRECTIONS:
        orders[f"{way}.order"], orders[f"{way}.picks"] = one_way(rows, present, way == "backward")
    return orders


def training_batch(
    parts: Sequence[tuple[Example, Span]], unknown: int, word_dropout: float, random: np.random.Generator
) -> dict[str, np.ndarray]:
    vectors = np.concatenate([lesson.page.vectors[span.slice] for lesson, span in parts])
    features = np.concatenate([lesson.page.features[span.slice] for lesson, span in parts])
    # Hiding a word now and then teaches the network to do without it, as it must for words that it never saw.
    hidden = random.random(len(vectors)) < word_dropout
    vectors[hidden], features[hidden, list(BLOCKS).index("word")] = unknown, unknown
    layered = np.concatenate([lesson.tags[span.slice] for lesson, span in parts])
    batch = {
        "vectors": vectors,
        "features": features.ravel(),
        "tags": np.eye(_UNLABELLED + 1, _UNLABELLED, dtype=np.float32)[layered.ravel()],
        **reading_orders([span.end - span.start for _, span in parts]),
    }
    if encoded := [lesson.encoded[span.slice] for lesson, span in parts if lesson.encoded is not None]:
        batch["encoded"] = np.concatenate(encoded, dtype=np.float32)
    if advice := [lesson.advice[span.slice] for lesson, span in parts if lesson.advice is not None]:
        batch["tags"] = (1 - _ADVISED) * batch["tags"] + _ADVISED * np.concatenate(advice).reshape(batch["tags"].shape)
    for role in pointers.REACH:
        batch |= _pointer_batch(role, parts)
    return batch


def _pointer_batch(role: str, parts: Sequence[tuple[Example, Span]]) -> dict[str, np.ndarray]:
    """A piece whose answer lies outside its stretch teaches nothing. One is kept, so that no array is empty."""
    token = Span(0, 1)
    pieces, candidates = [pointers.ends([token])], [pointers.ends([token])]
    options = [pointers.choices(role, parts[0][0].page, [Piece(token, "direct")], [token], [None])]
    targets = [np.zeros(options[0].targets.shape, bool)]
    offset = 0
    for lesson, stretch in parts:
        inside = [number for number, piece in enumerate(lesson.pieces) if stretch.contains(piece.span)]
        near = [span for span in lesson.candidates[role] if stretch.contains(span)]
        if inside and near:
            own = [lesson.pieces[number] for number in inside]
            cues = [lesson.answers["cue"][number] if role == "author" else None for number in inside]
            found = pointers.choices(role, lesson.page, own, near, cues)
            numbers: dict[Span | None, int] = {span: number for number, span in enumerate(near)}
            numbers[None] = pointers.NONE
            answers = np.array([numbers.get(lesson.answers[role][number], len(numbers)) for number in inside])
            targets.append((found.targets == answers[:, None]) & (found.barrier == 0))
            shifted = np.where(found.targets == pointers.NONE, pointers.NONE, found.targets + sum(map(len, candidates)))
            options.append(found._replace(targets=shifted))
            pieces.append(pointers.ends([piece.span for piece in own]) + offset - stretch.start)
            candidates.append(pointers.ends(near) + offset - stretch.start)
        offset += stretch.end - stretch.start
    joined = Choices(*map(np.concatenate, zip(*options, strict=True)))
    batch = pointers.inputs(role, np.vstack(pieces), np.vstack(candidates), joined)
    return batch | {f"{role}.targets": np.vstack(targets) * np.float32(_EMPHASIS[role])}
