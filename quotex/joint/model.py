"""A trained joint model and its file. Predicting needs neither Theano nor a compiler."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from quotex.coref.capitals_linker import Linker
from quotex.coref.linker import SpeakerLinker
from quotex.coref.mentions import Meanings, unit_rows
from quotex.document import Document, Entity, Quote
from quotex.joint import encoder, interviews, naming, network
from quotex.joint.decoding import Decoder, ScoredPiece
from quotex.joint.features import Featuriser, TokenFeatures
from quotex.joint.recipe import Recipe
from quotex.nn import loglinear
from quotex.support.paths import MODELS
from quotex.support.storage import read_arrays, rounded, write_arrays
from quotex.text import lang as languages
from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.lang import WordLists
from quotex.text.vectors import Vectors

VERSION = 2  # of the file. Version 1 has no word lists, and finds names by their capitals
Encode = Callable[[Aligned], np.ndarray]  # a pretrained encoder's features, which only the large model reads
# Below this confidence a guess is mostly wrong, so whichever of span and speaker is in doubt is left out.
LEAST_CONFIDENCE = 0.35
_DOUBT = math.log(0.6)
_KIND = "joint model"


def shipped_path(lang: str) -> Path:
    """The file of the small model for a language."""
    return MODELS / f"joint-{lang}.npz"


@dataclass(frozen=True)
class Model:
    lang: str
    words: tuple[str, ...]
    weights: Mapping[str, np.ndarray]
    linking: Mapping[str, float] = field(default_factory=dict)  # version 1 only: the linker's weights
    calibration: Mapping[str, float] = field(default_factory=dict)
    nouns: frozenset[str] = frozenset()  # version 1 only: words that are no names, though capitalised
    name_threshold: float = 0.0  # a name with a lower confidence is withheld
    lists: Mapping[str, WordLists] = field(default_factory=dict)  # for each language that it was trained on
    speakers: SpeakerLinker = field(default_factory=SpeakerLinker)

    @classmethod
    def untrained(cls, lang: str, vectors: Vectors, recipe: Recipe, seed: int, encoded: int = 0) -> "Model":
        """Random weights, and the language's word lists. `encoded` is the width of an encoder's features, or 0."""
        weights = network.initial_weights(vectors.matrix, recipe.dimensions, recipe.units, encoded, seed)
        lists = {lang: WordLists.of(languages.get(lang))}
        return cls(lang, vectors.words, network.with_names(weights, seed), lists=lists)

    @classmethod
    def load(cls, path: Path) -> "Model":
        """The model in a file of any released version."""
        header, weights = read_arrays(path, _KIND, "Install quotex again, or train the model again.", VERSION)
        return cls(
            header["lang"],
            tuple(header["words"]),
            rounded(weights),
            linking=header.get("linking", {}),
            calibration=header.get("calibration", {}),
            nouns=frozenset(header.get("nouns", ())),
            name_threshold=header.get("name_threshold", 0.0),
            lists={lang: WordLists.from_json(lists) for lang, lists in header.get("lists", {}).items()},
            speakers=SpeakerLinker(**header.get("speakers", {})),
        )

    def save(self, path: Path) -> None:
        """Write the model in the version that its network has."""
        header: dict[str, object] = {"lang": self.lang, "words": self.words}
        if self.links_names:
            header["lists"] = {lang: lists.to_json() for lang, lists in self.lists.items()}
            header["speakers"] = asdict(self.speakers)
            header["name_threshold"] = self.name_threshold
        else:
            header["nouns"] = sorted(self.nouns)
            header["linking"] = self.linking
        header["calibration"] = self.calibration
        halves = {name: array.astype(np.float16) for name, array in self.weights.items()}
        write_arrays(path, _KIND, header, halves, VERSION if self.links_names else 1)

    @property
    def links_names(self) -> bool:
        """Whether the network finds names itself, as all do since version 2."""
        return network.links_names(self.weights)

    @property
    def reads_encoder(self) -> bool:
        """Whether it is a large model, which needs the pretrained encoder."""
        return "encoder.W" in self.weights

    def in_language(self, lang: str) -> "Model":
        """The same model, set to read `lang` if it was trained on that language."""
        return replace(self, lang=lang) if lang in self.lists and lang != self.lang else self

    def with_name_threshold(self, threshold: float) -> "Model":
        """The same model, withholding the names under another confidence."""
        changed = replace(self, name_threshold=threshold)
        # They are slow to make, and do not differ.
        vars(changed).update(reader=self.reader, decoder=self.decoder, _unit_vectors=self._unit_vectors)
        return changed

    def predict(self, document: Document, encode: Encode | None = None) -> Document:
        """The document with the model's labels in place of its own. It may be raw text, or tokens without tags."""
        aligned = self.aligned(document.unlabelled())
        if not aligned.tokens:
            return document.unlabelled()
        if self.links_names:
            findings = self.findings(aligned, encode)
            found, name_confidences, entities = naming.linked(findings, self.speakers, self.name_threshold)
        else:
            found, entities = self._by_capitals(aligned, encode)
            name_confidences = {}
        return aligned.restored(replace(document, quotes=self._quotes(found, name_confidences), entities=entities))

    def aligned(self, document: Document) -> Aligned:
        """The document with the tokens that the network reads."""
        aligned = Aligned.of(document, self.lang, repair_marks=self.links_names)
        if document.text is None:  # among ready-made tokens, spacing says nothing
            return aligned
        return replace(aligned, tokens=marks.without_arrows(aligned.text, aligned.tokens))

    def findings(self, aligned: Aligned, encode: Encode | None = None) -> naming.Findings:
        """What a network that links names finds in a document that has tokens, before its speakers are chosen."""
        page = self.reader.page(aligned)
        encoded = self._encoded(aligned, encode)
        reading = self.decoder.read(page, encoded)
        lists = self.lists[self.lang]
        return naming.findings(
            self.decoder, self.speakers, aligned.words, page, reading, lists, self.meanings(page, encoded)
        )

    def meanings(self, page: TokenFeatures, encoded: np.ndarray | None) -> Meanings:
        """The tokens' skip-gram vectors. The large model has none, and takes its encoder's."""
        if encoded is None:
            return Meanings(self._unit_vectors, page.vectors)
        centred = encoded - encoded.mean(axis=0, dtype=np.float32)
        return Meanings(unit_rows(centred / (centred.std(axis=0) + 1e-6)), np.arange(len(page)))

    def linker(self, aligned: Aligned, page: TokenFeatures) -> Linker:
        """The linker of version 1, for one document."""
        return Linker(aligned.words, self.lang, page.sentences.tolist(), self._likeness, self.nouns)

    @cached_property
    def reader(self) -> Featuriser:
        return Featuriser(self.words, self.lists.get(self.lang))

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.weights)

    @cached_property
    def _unit_vectors(self) -> np.ndarray:
        vectors = unit_rows(self.weights["vectors"])
        vectors[self.reader.unknown] = 0
        return vectors

    def _encoded(self, aligned: Aligned, encode: Encode | None) -> np.ndarray | None:
        return (encode or encoder.features)(aligned) if self.reads_encoder else None

    def _by_capitals(self, aligned: Aligned, encode: Encode | None) -> tuple[list[ScoredPiece], tuple[Entity, ...]]:
        page = self.reader.page(aligned)
        found, mentions = self.decoder.decode(page, self._encoded(aligned, encode))
        if turns := interviews.turns(aligned.words, page.paragraphs, mentions):
            found, mentions = interviews.with_turns(turns, found, mentions)
        if not found:
            return [], ()
        authors = {item.author for item in found if item.author}
        return found, self.linker(aligned, page).entities(self.linking, mentions, authors)

    def _quotes(self, found: Sequence[ScoredPiece], name_confidences: Mapping[ScoredPiece, float]) -> tuple[Quote, ...]:
        """Indirect pieces with the same cue and author are one quotation, which its reporting clause interrupts."""
        groups: dict[object, list[ScoredPiece]] = {}
        for item in found:
            joins = item.piece.kind == "indirect" and item.cue is not None
            groups.setdefault((item.cue, item.author) if joins else item, []).append(item)
        quotes = []
        for pieces in groups.values():
            first = pieces[0]
            confidence = round(sum(map(self._confidence, pieces)) / len(pieces), 3)
            boundaries, pointer, _ = first.evidence
            if confidence < LEAST_CONFIDENCE and boundaries < _DOUBT:
                continue
            content = tuple(item.piece.span for item in pieces)
            quote = Quote(first.piece.kind, content, first.cue, first.author, confidence, name_confidences.get(first))
            # The author may be in doubt, and the name still sure: each of several mentions would give the same one.
            if confidence < LEAST_CONFIDENCE and pointer < _DOUBT and quote.name_confidence is None:
                quote = replace(quote, author=None)
            quotes.append(quote)
        return tuple(quotes)

    def _confidence(self, item: ScoredPiece) -> float:
        return 0.5 + 0.5 * math.tanh(loglinear.scores(self.calibration, [evidence(item)])[0] / 2)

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
        features[name] = max(log, -5.0)
        features[f"{name} doubt"] = -math.log(1.002 - math.exp(log))
    return features
