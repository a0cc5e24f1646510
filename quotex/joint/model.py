"""A trained joint model and its file. Predicting needs neither Theano nor a compiler."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from quotex.coref.capitals_linker import Linker
from quotex.document import Document, Quote
from quotex.joint import interviews, network
from quotex.joint.decoding import Decoder, ScoredPiece
from quotex.joint.features import Featuriser, TokenFeatures
from quotex.joint.recipe import Recipe
from quotex.nn import loglinear
from quotex.support.paths import MODELS
from quotex.support.storage import read_arrays, rounded, write_weights
from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors

Encode = Callable[[Aligned], np.ndarray]  # a pretrained encoder's features, which only the teacher reads
# Below this confidence a guess is mostly wrong, so whichever of span and speaker is in doubt is left out.
LEAST_CONFIDENCE, _DOUBT = 0.35, math.log(0.6)


def shipped_path(lang: str) -> Path:
    return MODELS / f"joint-{lang}.npz"


@dataclass(frozen=True)
class Model:
    lang: str
    words: tuple[str, ...]
    weights: Mapping[str, np.ndarray]
    linking: Mapping[str, float] = field(default_factory=dict)
    calibration: Mapping[str, float] = field(default_factory=dict)
    nouns: frozenset[str] = frozenset()
    name_threshold: float = 0.0  # a name with a lower confidence is withheld

    @classmethod
    def untrained(cls, lang: str, vectors: Vectors, recipe: Recipe, seed: int, encoded: int = 0) -> "Model":
        weights = network.initial_weights(vectors.matrix, recipe.dimensions, recipe.units, encoded, seed)
        return cls(lang, vectors.words, weights)

    @classmethod
    def load(cls, path: Path) -> "Model":
        header, weights = read_arrays(path, "joint model", "Install quotex again, or train the model again.")
        small = header.get("linking", {}), header.get("calibration", {})
        return cls(header["lang"], tuple(header["words"]), rounded(weights), *small, frozenset(header.get("nouns", ())))

    def save(self, path: Path) -> None:
        header = {
            "lang": self.lang,
            "words": self.words,
            "nouns": sorted(self.nouns),
        }
        write_weights(
            path, "joint model", header | {"linking": self.linking, "calibration": self.calibration}, self.weights
        )

    def predict(self, document: Document, encode: Encode | None = None) -> Document:
        """From raw text, or from tokens without their tags. Whatever labels the document has are not looked at."""
        aligned = Aligned.of(document.unlabelled(), self.lang)
        if document.text is not None:  # among ready-made tokens, spacing says nothing
            aligned = replace(aligned, tokens=marks.without_arrows(aligned.text, aligned.tokens))
        page = self.reader.page(aligned)
        found, mentions = self.decoder.decode(page, encode(aligned) if encode else None)
        if turns := interviews.turns(aligned.words, page.paragraphs, mentions):
            found, mentions = interviews.with_turns(turns, found, mentions)
        authors = {item.author for item in found if item.author}
        entities = self.linker(aligned, page).entities(self.linking, mentions, authors) if found else ()
        return aligned.restored(replace(document, quotes=self._quotes(found), entities=entities))

    def _quotes(self, found: Sequence[ScoredPiece]) -> tuple[Quote, ...]:
        """Indirect pieces with the same cue and author are one quotation, which its reporting clause interrupts."""
        groups: dict[object, list[ScoredPiece]] = {}
        for item in found:
            joins = item.piece.kind == "indirect" and item.cue is not None
            groups.setdefault((item.cue, item.author) if joins else item, []).append(item)
        quotes = []
        for first, *rest in groups.values():
            confidence = round(sum(map(self._confidence, [first, *rest])) / (1 + len(rest)), 3)
            unsure_span, unsure_author = (confidence < LEAST_CONFIDENCE and log < _DOUBT for log in first.evidence[:2])
            author = None if unsure_author else first.author
            content = tuple(item.piece.span for item in (first, *rest))
            quotes += [] if unsure_span else [Quote(first.piece.kind, content, first.cue, author, confidence)]
        return tuple(quotes)

    def _confidence(self, item: ScoredPiece) -> float:
        return 0.5 + 0.5 * math.tanh(loglinear.scores(self.calibration, [evidence(item)])[0] / 2)

    def linker(self, aligned: Aligned, page: TokenFeatures) -> Linker:
        return Linker(aligned.words, self.lang, page.sentences.tolist(), self._likeness, self.nouns)

    @cached_property
    def reader(self) -> Featuriser:
        return Featuriser(self.words)

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.weights)

    @cached_property
    def _likeness(self) -> Callable[[str, str], float]:
        @lru_cache(maxsize=1 << 16)
        def cosine(one: str, other: str) -> float:
            rows = [self.reader.numbers.get(word) for word in (one, other)]
            if None in rows:
                return 0.0
            first, second = self.weights["vectors"][rows]
            return float(first @ second / np.sqrt((first @ first) * (second @ second) + 1e-9))

        return cosine


def evidence(item: ScoredPiece) -> dict[str, float]:
    """What confidence is calibrated on: the network's own log-probabilities, and their log-odds."""
    features = {item.piece.kind: 1.0, "no author": float(item.author is None)}
    for name, log in zip(("boundaries", "pointer", "author"), item.evidence, strict=True):
        features |= {name: max(log, -5.0), f"{name} doubt": -math.log(1.002 - math.exp(log))}
    return features
