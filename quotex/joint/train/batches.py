"""Cut labelled documents into stretches, and put stretches together into training batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from quotex.coref import links
from quotex.coref.mentions import unlinked
from quotex.document import Document, Span
from quotex.joint import features, naming, network, pointers, tags
from quotex.joint.features import BLOCKS, TokenFeatures
from quotex.joint.pointers import Choices, Piece
from quotex.joint.train.speaker_labels import SpeakerLabels
from quotex.nn.reading import ABSENT, one_way
from quotex.text.intervals import outermost

_EMPHASIS = {"author": 2, "cue": 1}  # of a pointer's loss, against that of one tag
_SOFT_SHARE = 0.8  # the share of a tag's target that is another model's, where there is one (Hinton et al. 2015)
_NAME_DROPOUT = 4  # how much more often a capitalised word is hidden: most names in users' text are new
_ONE_HOT = np.eye(tags.UNLABELLED + 1, tags.UNLABELLED, dtype=np.float32)


@dataclass(frozen=True)
class Example:
    """A document's features, with all that is to be learned from it."""

    page: TokenFeatures
    tags: np.ndarray  # (tokens, layers)
    pieces: list[Piece]
    candidates: dict[str, list[Span]]
    answers: dict[str, list[Span | None]]  # for each role, what each piece points to
    encoded: np.ndarray | None = None
    advice: np.ndarray | None = None  # soft targets, from another model: (tokens, layers, tags)
    speakers: SpeakerLabels | None = None  # for a network that links names
    emphasis: np.ndarray | None = None  # (tokens,): the weight of what is learned there

    @classmethod
    def of(
        cls, page: TokenFeatures, labels: Document, encoded: np.ndarray | None = None, decoys: Sequence[Span] = ()
    ) -> "Example":
        """`labels` count tokens. `decoys` are false mentions, such as the pointer will meet among predicted ones."""
        owners = {Piece(span, quote.kind): quote for quote in labels.quotes for span in quote.content}
        answers = {role: [getattr(quote, role) for quote in owners.values()] for role in pointers.REACH}
        spans = {kind: {piece.span for piece in owners if piece.kind == kind} for kind in ("direct", "indirect")}
        spans["inner"] = spans["indirect"].difference(outermost(spans["indirect"]))
        spans["cue"] = set(filter(None, answers["cue"]))
        spans["author"] = set(filter(None, answers["author"]))
        spans["mention"] = spans["author"].union(labels.mentions())
        layers = {layer: tags.encode(spans[layer], len(page)) for layer in tags.LAYERS}
        if not spans["mention"]:  # mentions are labelled only in documents that quote somebody
            layers["mention"][:] = tags.UNLABELLED
        taken = (layers["direct"] != tags.OUTSIDE) | (layers["mention"] != tags.OUTSIDE)
        mentions = spans["mention"].union(decoy for decoy in decoys if not taken[decoy.slice].any())
        candidates = {"author": sorted(mentions), "cue": sorted(spans["cue"])}
        return cls(page, np.column_stack(list(layers.values())), list(owners), candidates, answers, encoded)

    def weights(self) -> np.ndarray:
        """(tokens,): how much each token's labels count."""
        return np.ones(len(self.page), np.float32) if self.emphasis is None else self.emphasis

    def with_speakers(self, speakers: SpeakerLabels) -> "Example":
        """The example for a network that links names, whose mentions and candidate authors are other ones."""
        layered = self.tags.copy()
        for layer in ("mention", "author"):
            layered[:, tags.LAYERS.index(layer)] = speakers.layers[layer]
        numbers = naming.possible_authors(speakers.passage, speakers.mentions)
        authors = [speakers.mentions.items[number].span for number in numbers]
        offered = set(authors)
        # If the author is not among them, no author is better than another.
        answers = self.answers | {"author": [span if span in offered else None for span in self.answers["author"]]}
        candidates = self.candidates | {"author": authors}
        return replace(self, tags=layered, candidates=candidates, answers=answers, speakers=speakers)


Part = tuple[Example, Span]


def stretches(lesson: Example, length: int, random: np.random.Generator) -> Iterator[Part]:
    """The example in parts of about `length` tokens, cut at the beginnings of sentences, and elsewhere each time."""
    sentences = lesson.page.sentences
    start = 0
    while start < len(sentences):
        is_first_cut = start == 0 and len(sentences) > length
        end = start + (int(random.integers(length // 4, length)) if is_first_cut else length)
        if end < len(sentences):
            boundary = int(sentences.searchsorted(sentences[end]))
            end = boundary if boundary > start else end
        yield lesson, Span(start, min(end, len(sentences)))
        start = end


def reading_orders(lengths: Sequence[int]) -> dict[str, np.ndarray]:
    """The LSTM's orders and picks, for sequences whose tokens lie one after another in the rows."""
    present = np.arange(max(lengths)) < np.array(lengths)[:, None]
    rows = np.where(present, present.cumsum().reshape(present.shape) - 1, ABSENT)
    orders = {}
    for way in network.DIRECTIONS:
        orders[f"{way}.order"], orders[f"{way}.picks"] = one_way(rows, present, way == "backward")
    return orders


def training_batch(
    parts: Sequence[Part], unknown: int, word_dropout: float, random: np.random.Generator
) -> dict[str, np.ndarray]:
    """The network's inputs and targets. The LSTM reads each part alone, but pointers reach into adjoining parts."""
    vectors = np.concatenate([example.page.vectors[span.slice] for example, span in parts])
    described = np.concatenate([example.page.features[span.slice] for example, span in parts])
    # Hiding a word now and then teaches the network to do without it, as it must for words that it never saw.
    hidden = random.random(len(vectors)) < word_dropout * np.where(features.is_capitalised(described), _NAME_DROPOUT, 1)
    vectors[hidden] = unknown
    described[hidden, list(BLOCKS).index("word")] = min(unknown, BLOCKS["word"] - 1)
    batch = {
        "vectors": vectors,
        "features": described.ravel(),
        "tags": np.concatenate([_tag_targets(example, span) for example, span in parts]),
        **reading_orders([span.end - span.start for _, span in parts]),
    }
    if encoded := [example.encoded[span.slice] for example, span in parts if example.encoded is not None]:
        batch["encoded"] = np.concatenate(encoded, dtype=np.float32)
    joined = _joined(parts)
    for role in pointers.REACH:
        batch |= _pointer_batch(role, joined)
    if parts[0][0].speakers:
        batch["name tags"] = np.concatenate([_name_targets(example, span) for example, span in joined])
        batch |= _link_batch(joined)
    return batch


def _tag_targets(example: Example, span: Span) -> np.ndarray:
    """(tokens * layers, tags)."""
    targets = _ONE_HOT[example.tags[span.slice]]
    if example.advice is not None:
        targets = (1 - _SOFT_SHARE) * targets + _SOFT_SHARE * example.advice[span.slice]
    return (targets * example.weights()[span.slice, None, None]).reshape(-1, len(tags.TAGS))


def _name_targets(example: Example, span: Span) -> np.ndarray:
    """(tokens * name layers, tags)."""
    assert example.speakers
    layered = np.column_stack([example.speakers.layers[name][span.slice] for name in tags.NAME_LAYERS])
    return (_ONE_HOT[layered] * example.weights()[span.slice, None, None]).reshape(-1, len(tags.TAGS))


def _joined(parts: Sequence[Part]) -> list[Part]:
    joined: list[Part] = []
    for example, span in parts:
        if joined and joined[-1][0] is example and joined[-1][1].end == span.start:
            joined[-1] = (example, Span(joined[-1][1].start, span.end))
        else:
            joined.append((example, span))
    return joined


def _pointer_batch(role: str, parts: Sequence[Part]) -> dict[str, np.ndarray]:
    """A piece whose answer lies outside its stretch teaches nothing. One is kept, so that no array is empty."""
    token = Span(0, 1)
    pieces = [pointers.ends([token])]
    candidates = [pointers.ends([token])]
    options = [_choices(role, parts[0][0], [Piece(token, "direct")], [token], [None])]
    targets = [np.zeros(options[0].targets.shape, np.float32)]
    offset = 0
    for example, stretch in parts:
        inside = [number for number, piece in enumerate(example.pieces) if stretch.contains(piece.span)]
        near = [span for span in example.candidates[role] if stretch.contains(span)]
        if inside and near:
            own = [example.pieces[number] for number in inside]
            cues = [example.answers["cue"][number] if role == "author" else None for number in inside]
            found = _choices(role, example, own, near, cues)
            numbers: dict[Span | None, int] = {span: number for number, span in enumerate(near)}
            numbers[None] = pointers.NONE
            answers = np.array([numbers.get(example.answers[role][number], len(numbers)) for number in inside])
            is_right = (found.targets == answers[:, None]) & (found.barrier == 0)
            targets.append(is_right * example.weights()[[piece.span.start for piece in own], None])
            shifted = np.where(found.targets == pointers.NONE, pointers.NONE, found.targets + sum(map(len, candidates)))
            options.append(found._replace(targets=shifted))
            pieces.append(pointers.ends([piece.span for piece in own]) + offset - stretch.start)
            candidates.append(pointers.ends(near) + offset - stretch.start)
        offset += stretch.end - stretch.start
    joined = Choices(*map(np.concatenate, zip(*options, strict=True)))
    batch = pointers.inputs(role, np.vstack(pieces), np.vstack(candidates), joined)
    return batch | {f"{role}.targets": np.vstack(targets) * np.float32(_EMPHASIS[role])}


def _choices(
    role: str, example: Example, pieces: Sequence[Piece], candidates: Sequence[Span], cues: Sequence[Span | None]
) -> Choices:
    found = pointers.choices(role, example.page, pieces, candidates, cues)
    if role != "author" or example.speakers is None:
        return found
    mentions = example.speakers.mentions
    numbers = {mentions.items[n].span: n for n in naming.possible_authors(example.speakers.passage, mentions)}
    if not numbers.keys() >= set(candidates):
        return pointers.with_entities(found, pieces, unlinked(candidates), np.arange(len(candidates)))
    return pointers.with_entities(found, pieces, mentions, np.array([numbers[span] for span in candidates]))


def _link_batch(parts: Sequence[Part]) -> dict[str, np.ndarray]:
    """Only whole documents teach links. One row of no weight is kept, so that no array is empty."""
    assert parts[0][0].speakers
    blank = links.choices(parts[0][0].speakers.passage, unlinked([Span(0, 1)]), np.array([0]))
    ends = [np.zeros((1, 2), np.int32)]
    options = [blank]
    right = [np.zeros(blank.targets.shape, bool)]
    emphasis = [np.zeros(1)]
    offset = 0
    for example, stretch in parts:
        is_whole = stretch.end - stretch.start == len(example.page)
        if example.speakers and is_whole and (targets := example.speakers.link_targets()):
            own_ends, own = links.part_of(example.speakers.mentions, targets.choices, slice(None))
            before = sum(map(len, ends))
            shifted = np.where(own.targets == links.NOBODY, links.NOBODY, own.targets + before)
            options.append(links.Links(own.asking + before, shifted, own.introductions + before, own.features))
            ends.append(own_ends + offset)
            right.append(targets.right)
            emphasis.append(targets.emphasis * example.weights()[own_ends[own.asking, 0]])
        offset += stretch.end - stretch.start
    batch = links.inputs(np.vstack(ends), links.Links(*map(np.concatenate, zip(*options, strict=True))))
    batch["link.right"] = np.vstack(right).astype(np.float32)
    batch["link.emphasis"] = np.concatenate(emphasis).astype(np.float32)
    return batch
