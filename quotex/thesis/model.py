"""A trained network, its file, and the three stages chained (§4.4.3). It runs in NumPy."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from quotex.document import Document
from quotex.nn.arrays import NUMPY
from quotex.support.paths import MODELS
from quotex.support.settings import Settings
from quotex.support.storage import read_arrays, rounded, write_weights
from quotex.text import candidates, taggers
from quotex.text.alignment import Aligned
from quotex.text.intervals import best_apart
from quotex.thesis import examples, network
from quotex.thesis.windows import Dictionary, Windows, slots

_BATCH = 256


def shipped_path(corpus: str) -> Path:
    """The file of the model for a corpus. One that has no model of its own gets FolhaQuotes'."""
    own = MODELS / f"thesis-{corpus}.npz"
    return own if own.exists() else MODELS / "thesis-folhaquotes.npz"


@dataclass(frozen=True)
class Model:
    settings: Settings
    dictionary: Dictionary
    weights: Mapping[str, np.ndarray]
    lang: str = "pt"

    @classmethod
    def load(cls, path: Path) -> "Model":
        """The model that `save` wrote."""
        header, weights = read_arrays(path, "thesis model", "Restore it from git, or run `make train publish`.")
        dictionary = Dictionary(tuple(header["words"]), tuple(header["pos"]), frozenset(map(tuple, header["bigrams"])))
        return cls(Settings.from_dict(header["settings"]), dictionary, rounded(weights))

    def save(self, path: Path) -> None:
        """Write the settings, the dictionary and the weights to one file."""
        known = {**asdict(self.dictionary), "bigrams": sorted(self.dictionary.bigrams)}
        write_weights(path, "thesis model", {"settings": asdict(self.settings), **known}, self.weights)

    def predict(self, document: Document) -> Document:
        """The document, raw or tokenised, with predicted labels. Any that it has are not looked at."""
        aligned = Aligned.of(document.unlabelled())
        tagged = taggers.shipped().tag(aligned.in_tokens())
        return aligned.restored(self.chain(tagged))

    def chain(self, tagged: Document, given_heads: Sequence[int] | None = None) -> Document:
        """The document with quotations, then mention heads unless they are given, then authors (one token each)."""
        windows = Windows(tagged, self.dictionary, self.settings)
        spans = candidates.quote_candidates(tagged)
        chances = self.probabilities("quote", windows.quotes(spans))[:, 1]
        quotes = best_apart({span: chance for span, chance in zip(spans, chances, strict=True) if chance > 0.5})
        if given_heads is None:
            proposed = windows.mention_candidates(quotes)
            accepted = self.classes("mention", windows.mentions(quotes, proposed))
            given_heads = [head for head, is_mention in zip(proposed, accepted, strict=True) if is_mention]
        heads = candidates.outside(given_heads, quotes)
        chosen = self.classes("attribution", windows.attributions(quotes, heads))
        authors = {quote: slots(heads, quote)[slot] for quote, slot in zip(quotes, chosen, strict=True)}
        return candidates.with_heads(tagged, authors, heads)

    def classes(self, task: str, windows: np.ndarray) -> np.ndarray:
        """The likeliest class of each example."""
        return self.probabilities(task, windows).argmax(axis=1)

    def probabilities(self, task: str, windows: np.ndarray) -> np.ndarray:
        """The probability of each class for each example: (examples, classes)."""
        parts = [np.zeros((0, examples.CLASSES[task]))]
        for start in range(0, len(windows), _BATCH):
            batch = examples.batch(task, windows[start : start + _BATCH], self.settings)
            parts.append(np.exp(network.log_probabilities(NUMPY, self.weights, task, batch, self.settings)))
        return np.concatenate(parts)
