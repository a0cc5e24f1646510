"""Frozen XLM-RoBERTa features for the teacher: one vector a token, kept on disk so that a run can resume."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from quotex.document import Document
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, replacing
from quotex.text.alignment import Aligned

MODEL = "FacebookAI/xlm-roberta-base"
LAYERS = (6, 7, 8)
DIMENSIONS = 768
_WINDOW, _MARGIN = 320, 24  # subwords read at once, and those at each end that serve only as context


def features(document: Aligned) -> np.ndarray:
    """The mean over `LAYERS`, and over each token's subwords: (tokens, DIMENSIONS), float16."""
    path = paths.build() / "encoded" / f"{fingerprint([MODEL, LAYERS, document.text, document.tokens])}.npy"
    if not path.exists():
        with replacing(path) as draft, draft.open("wb") as file:
            np.save(file, _encode(document).astype(np.float16))
    return np.load(path, mmap_mode="r")


def _encode(document: Aligned) -> np.ndarray:
    torch, tokeniser, model = _loaded()
    encoded = tokeniser(document.text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    pieces, offsets = encoded["input_ids"], np.array(encoded["offset_mapping"])
    states = []
    for start in range(0, len(pieces), _WINDOW - 2 * _MARGIN):
        before = min(start, _MARGIN)
        window = [tokeniser.cls_token_id, *pieces[start - before : start + _WINDOW - _MARGIN], tokeniser.sep_token_id]
        with torch.inference_mode():
            hidden = model(torch.tensor([window]), output_hidden_states=True).hidden_states
        mean = torch.stack([hidden[layer][0, 1:-1].float() for layer in LAYERS]).mean(dim=0)
        states.append(mean[before : before + _WINDOW - 2 * _MARGIN].numpy())
    subwords = np.concatenate(states)
    first = np.searchsorted(offsets[:, 1], [token.start for token in document.tokens], "right").clip(
        max=len(pieces) - 1
    )
    last = np.searchsorted(offsets[:, 0], [token.end for token in document.tokens])
    return np.stack(
        [subwords[start : max(end, start + 1)].mean(axis=0) for start, end in zip(first, last, strict=True)]
    )


@cache
def _loaded() -> tuple[Any, Any, Any]:
    try:
        import torch
        from transformers import AutoModel, AutoTokenizer
    except ImportError:
        raise QuotexError("The teacher needs PyTorch and transformers. Run `make install EXTRAS=teacher`.") from None
    model = AutoModel.from_pretrained(MODEL, add_pooling_layer=False)
    model.encoder.layer = model.encoder.layer[: max(LAYERS)]
    if torch.cpu._is_avx512_bf16_supported():  # several times as fast there, and far slower elsewhere
        model = model.to(torch.bfloat16)
    return torch, AutoTokenizer.from_pretrained(MODEL), model.eval()


def standardised(sample: Sequence[Document]) -> Callable[[Aligned], np.ndarray]:
    """`features` with zero mean and unit variance over some documents. A few raw dimensions dwarf the rest."""
    rows = np.concatenate(
        [features(Aligned.of(document)) for document in sample[:: max(len(sample) // 40, 1)]], dtype="f4"
    )
    mean, spread = rows.mean(axis=0), rows.std(axis=0)

    @lru_cache(maxsize=len(sample) + 200)  # the labelled documents are read in every epoch
    def scaled(document: Document) -> np.ndarray:
        return (features(Aligned.of(document)) - mean) / spread

    return lambda aligned: scaled(aligned.source.unlabelled())
