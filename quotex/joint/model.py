"""A trained joint model and its file. Predicting needs neither Theano nor a compiler."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from quotex.document import Document, Entity, Quote
from quotex.joint import network
from quotex.joint.decoding import Decoder, Decoding, Found
from quotex.joint.page import Reader
from quotex.joint.recipe import Recipe
from quotex.paths import MODELS
from quotex.storage import read_arrays, rounded, write_weights
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors


@dataclass(frozen=True)
class Model:
    lang: str
    words: tuple[str, ...]
    weights: Mapping[str, np.ndarray]
    decoding: Decoding = field(default_factory=Decoding)

    @classmethod
    def untrained(cls, lang: str, vectors: Vectors, recipe: Recipe, seed: int, encoded: int = 0) -> "Model":
        return cls(
            lang, vectors.words, network.initial_weights(vectors.matrix, recipe.dimensions, recipe.units, encoded, seed)
        )

    @classmethod
    def load(cls, path: Path) -> "Model":
        header, weights = read_arrays(path, "joint model", "Install quotex again, or train the model again.")
        return cls(header["lang"], tuple(header["words"]), rounded(weights), Decoding(**header["decoding"]))

    def save(self, path: Path) -> None:
        header = {"lang": self.lang, "words": self.words, "decoding": asdict(self.decoding)}
        write_weights(path, "joint model", header, self.weights)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.words)

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.weights, self.decoding)

    def predict(self, document: Document, encode=None) -> Document:
        aligned = Aligned.of(document.unlabelled(), self.lang)
        found, mentions = self.decoder.decode(self.reader.page(aligned), encode(aligned) if encode else None)
        quotes = tuple(Quote(f.piece.kind, (f.piece.span,), f.cue, f.author) for f in found)
        return aligned.restored(
            replace(document, quotes=quotes, entities=tuple(Entity("other", (m,)) for m in mentions))
        )
