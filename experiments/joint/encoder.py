"""The encoder's features for training and teaching, kept on disk so that each text is read once."""

import copy
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from quotex.document import Document
from quotex.joint import encoder
from quotex.joint.encoder import DIMENSIONS, LAYERS, MODEL, Pretrained, Subwords
from quotex.support import paths
from quotex.support.storage import fingerprint, replacing
from quotex.text.alignment import Aligned

__all__ = ["DIMENSIONS", "LAYERS", "MODEL"]


def features(document: Aligned) -> np.ndarray:
    """(tokens, DIMENSIONS): just what users of the large model get. Every test score is made from these."""
    return encoder.by_token(_cached(document.text, rough=False), document.tokens)


def rough_features(document: Aligned) -> np.ndarray:
    """The same from 16-bit products: within 2% of each one's spread, and three times as fast on recent processors."""
    return encoder.by_token(_cached(document.text, rough=True), document.tokens)


def mean_and_spread(sample: Sequence[Aligned]) -> tuple[np.ndarray, np.ndarray]:
    """Of each dimension, over some documents. A few raw dimensions dwarf the rest."""
    chosen = sample[:: max(len(sample) // 60, 1)]
    rows = np.concatenate([rough_features(document) for document in chosen], dtype=np.float32)
    return rows.mean(axis=0), rows.std(axis=0)


def standardised(sample: Sequence[Document]) -> Callable[[Aligned], np.ndarray]:
    """`features` with zero mean and unit variance over some documents."""
    mean, spread = mean_and_spread([Aligned.of(document) for document in sample])
    return lambda aligned: (features(aligned) - mean) / spread


def _cached(text: str, rough: bool) -> Subwords:
    path = paths.build() / "encoded" / f"{fingerprint([MODEL, LAYERS, rough, text])}.npz"
    if not path.exists():
        reader = _sixteen_bit() if rough else encoder.pretrained()
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, *reader.read(text))
    with np.load(path) as stored:
        return Subwords(*stored.values())


@cache
def _sixteen_bit() -> Pretrained:
    import torch

    exact = encoder.pretrained()
    return Pretrained(exact.tokeniser, copy.deepcopy(exact.network).to(torch.bfloat16))
