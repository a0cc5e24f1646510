"""The encoder's features for training and teaching, kept on disk so that each text is read once."""

import copy
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from quotex.corpora import sample as sample_corpus
from quotex.document import Document
from quotex.joint import encoder
from quotex.joint.encoder import DIMENSIONS, MODEL, Pretrained, Subwords
from quotex.support import paths
from quotex.support.storage import fingerprint, replacing
from quotex.text.alignment import Aligned

__all__ = ["DIMENSIONS", "MODEL"]

LAYERS = (encoder.LAYER,)
_LEAST_RANGE = 0.3  # an input that was quiet in the sample text may not be so elsewhere


def features(document: Aligned) -> np.ndarray:
    """(tokens, DIMENSIONS): just what users of the large model get. Every score is made from these."""
    return encoder.by_token(_cached(document.text, rough=False), document.tokens)


def rough_features(document: Aligned) -> np.ndarray:
    """The same from 8-bit products, in half the time. Their noise is smaller than that of dropout."""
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
    path = paths.build() / "encoded" / f"{fingerprint([MODEL, encoder.LAYER, rough, text])}.npz"
    if not path.exists():
        reader = _eight_bit() if rough else encoder.pretrained()
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, *reader.read(text))
    with np.load(path) as stored:
        return Subwords(*stored.values())


@cache
def _eight_bit() -> Pretrained:
    import torch

    exact = encoder.pretrained()
    shared = {id(exact.network.embeddings): exact.network.embeddings}  # too large to copy
    rough = Pretrained(exact.tokeniser, copy.deepcopy(exact.network, shared))
    layers = [layer for layer in rough.network.modules() if isinstance(layer, torch.nn.Linear)]
    inputs = {}
    hooks = [
        layer.register_forward_pre_hook(lambda layer, given: inputs.update({layer: given[0][0, 1:]}))
        for layer in layers
    ]
    rough.read(" ".join(document.text or "" for document in sample_corpus.documents()))
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        layer.forward = _quantised(layer, inputs[layer].clone())
    return rough


def _quantised(layer: Any, seen: Any) -> Callable[[Any], Any]:
    """A few inputs are far larger than the rest, so part of their range moves into the weights (Xiao et al. 2023)."""
    import torch
    from torch.ao import quantization

    mean = seen.mean(0)
    scale = (seen - mean).abs().amax(0).clamp(min=_LEAST_RANGE).rsqrt()
    bias = layer(mean).detach()
    scaled = torch.nn.Linear(layer.in_features, layer.out_features, bias=False)
    scaled.weight.data = layer.weight.detach() / scale
    with warnings.catch_warnings(action="ignore"):
        settings = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
        product = quantization.quantize_dynamic(torch.nn.Sequential(scaled), settings)

    def forward(inputs: Any) -> Any:
        centred = (inputs - mean).mul_(scale)
        largest = centred.abs().amax(-1, keepdim=True)
        return torch.addcmul(bias, product(centred.div_(largest)), largest)

    return forward
