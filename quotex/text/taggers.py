"""POS tags, NP chunks and names, for corpora that lack them. All three are NLTK's taggers or grammars."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from nltk.chunk import RegexpParser, tree2conlltags
from nltk.tag.perceptron import PerceptronTagger

from quotex.document import Document
from quotex.support.paths import MODELS
from quotex.support.storage import read_arrays, write_arrays

SHIPPED = MODELS / "taggers-pt.npz"
_LEAST_WEIGHT = 0.3  # smaller ones are not stored

# Base noun phrases over Mac-Morpho's tags.
_NOUN_PHRASES = RegexpParser(
    """NP: {<PROPESS>}
           {<PROADJ>?<ART>?<PROADJ|NUM|ADJ|CUR>*<N|NPROP>+<ADJ>*}
           {<ART>?<PROADJ>*<PROSUB|NUM>}
           {<ART><PROADJ|ADJ|PCP>+}"""
)


class NameTagger(PerceptronTagger):
    """NLTK's averaged perceptron over `word/POS` tokens, with the capitals and POS tags that names need."""

    def normalize(self, word: str) -> str:
        return word

    def _get_features(self, i: int, word: str, context: list[str], prev: str, prev2: str) -> dict[str, int]:
        words, _, pos = zip(*(token.rpartition("/") for token in context[i : i + 5]), strict=True)
        lower = [text.lower() for text in words]
        shapes = [_shape(text) for text in words]
        features = [
            "bias",
            f"tag {prev}",
            f"tags {prev2} {prev}",
            f"tag+word {prev} {lower[2]}",
            f"tag+shape {prev} {shapes[2]} {pos[2]}",
            f"suffix {lower[2][-3:]} {shapes[2]}",
            f"shapes {shapes[1]} {shapes[2]} {shapes[3]}",
            f"pos {pos[1]} {pos[2]} {pos[3]}",
            f"before {lower[0]} {lower[1]} {shapes[2]}",
            *(f"word{offset} {text} {shapes[2]}" for offset, text in enumerate(lower)),
        ]
        return dict.fromkeys(features, 1)


def _shape(word: str) -> str:
    if word.isupper():
        return "X"
    return "Xx" if word[:1].isupper() else "x"


@dataclass(frozen=True)
class Taggers:
    pos: PerceptronTagger
    names: NameTagger

    @classmethod
    def load(cls, path: Path) -> "Taggers":
        """The taggers that `save` wrote."""
        header, _ = read_arrays(path, "taggers", "Restore it from git, or run `make taggers publish`.")
        return cls(_restored(PerceptronTagger, header["pos"]), _restored(NameTagger, header["names"]))

    def save(self, path: Path) -> None:
        """Write both taggers' weights as JSON, in a model file."""
        write_arrays(path, "taggers", {"pos": _learned(self.pos), "names": _learned(self.names)}, {})

    def tag(self, document: Document) -> Document:
        """The tokenised document, with whichever of the three columns it lacked."""
        sentences = [slice(*ends) for ends in pairwise((*document.sentence_starts, len(document.words)))]
        words = document.words
        pos = document.pos or tuple(tag for part in sentences for tag in tag_pos(self.pos, words[part]))
        chunks = document.chunks or tuple(tag for part in sentences for tag in tag_chunks(pos[part]))
        names = document.names or tuple(tag for part in sentences for tag in self.tag_names(words[part], pos[part]))
        return replace(document, pos=pos, chunks=chunks, names=names)

    def tag_names(self, words: Sequence[str], pos: Sequence[str]) -> list[str]:
        """A BIO tag for each word. Places get O: they are learned only so that they are not taken for persons."""
        tags = [tag for _, tag in self.names.tag(name_tokens(words, pos))]
        return [tag if tag[2:] in ("PER", "ORG") else "O" for tag in tags]


@cache
def shipped() -> Taggers:
    """The Portuguese taggers that come with quotex."""
    return Taggers.load(SHIPPED)


def tag_pos(tagger: PerceptronTagger, words: Sequence[str]) -> list[str]:
    """A Mac-Morpho tag for each word of a sentence."""
    return [tag for _, tag in tagger.tag(list(words))]


def tag_chunks(pos: Sequence[str]) -> list[str]:
    """B-NP, I-NP or O for each of a sentence's tags."""
    # The chunk grammar's own syntax cannot hold punctuation tags.
    tree = _NOUN_PHRASES.parse([("", tag if tag.isalpha() else "OTHER") for tag in pos])
    return [chunk for _, _, chunk in tree2conlltags(tree)]


def name_tokens(words: Sequence[str], pos: Sequence[str]) -> list[str]:
    """The `word/POS` strings that `NameTagger` reads."""
    return [f"{word}/{tag.replace('/', 'SLASH')}" for word, tag in zip(words, pos, strict=True)]


def train(kind: Any, sentences: list[list[tuple[str, str]]], epochs: int) -> Any:
    """A trained tagger of the given class, with its weights rounded as they are stored."""
    tagger = kind(load=False)
    random.seed(0)  # NLTK shuffles with the global generator
    tagger.train(sentences, nr_iter=epochs)
    return _restored(kind, _learned(tagger))


def _learned(tagger: PerceptronTagger) -> dict[str, Any]:
    weights = {}
    for feature, by_tag in sorted(tagger.model.weights.items()):
        kept = {tag: round(weight, 1) for tag, weight in sorted(by_tag.items()) if abs(weight) >= _LEAST_WEIGHT}
        if kept:
            weights[feature] = kept
    return {"weights": weights, "words": tagger.tagdict, "tags": sorted(tagger.classes)}


def _restored(kind: Any, learned: dict[str, Any]) -> Any:
    tagger = kind(load=False)
    tagger.model.weights = learned["weights"]
    tagger.tagdict = learned["words"]
    tagger.classes = set(learned["tags"])
    tagger.model.classes = tagger.classes
    return tagger
