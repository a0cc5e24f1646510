"""The frozen XLM-RoBERTa that the large model reads: one vector for each token. It needs the extra `large`."""

import math
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from quotex.support.errors import QuotexError
from quotex.text.alignment import Aligned
from quotex.text.tokens import Token

MODEL = "FacebookAI/xlm-roberta-base"
LAYERS = (6, 7, 8)  # whose states are averaged; the layers above them are never loaded
DIMENSIONS = 768
_WINDOW = 384  # the most subwords that are kept from one reading
_MARGIN = 16  # the subwords on each side of those, which serve only as context
_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json", "sentencepiece.bpe.model"]


class Subwords(NamedTuple):
    states: np.ndarray  # (subwords, DIMENSIONS)
    offsets: np.ndarray  # (subwords, 2): where each begins and ends in the text


class Pretrained(NamedTuple):
    tokeniser: Any
    network: Any

    def read(self, text: str) -> Subwords:
        """The states of a text's subwords, read in windows of equal length."""
        import torch

        readable = text.encode(errors="replace").decode()  # the tokeniser refuses a lone surrogate
        encoded = self.tokeniser(readable, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        pieces = encoded["input_ids"]
        states = np.empty((len(pieces), DIMENSIONS), np.float16)
        windows = math.ceil(len(pieces) / _WINDOW)
        for number in range(windows):
            start = len(pieces) * number // windows
            end = len(pieces) * (number + 1) // windows
            before = min(start, _MARGIN)
            window = [self.tokeniser.cls_token_id, *pieces[start - before : end + _MARGIN], self.tokeniser.sep_token_id]
            with torch.inference_mode():
                layers = self.network(torch.tensor([window]), output_hidden_states=True).hidden_states
            mean = torch.cat([layers[layer] for layer in LAYERS]).float().mean(dim=0)
            states[start:end] = mean[1 + before : 1 + before + end - start].numpy()
        return Subwords(states, np.array(encoded["offset_mapping"], np.int32).reshape(-1, 2))


def features(document: Aligned) -> np.ndarray:
    """(tokens, DIMENSIONS): what the large model is told of each token."""
    return by_token(pretrained().read(document.text), document.tokens)


def by_token(subwords: Subwords, tokens: Sequence[Token]) -> np.ndarray:
    """(tokens, DIMENSIONS): the mean of each token's first and last subword."""
    if not len(subwords.states):
        return np.zeros((len(tokens), DIMENSIONS), np.float16)
    first = subwords.offsets[:, 1].searchsorted([token.start for token in tokens], "right")
    first = first.clip(max=len(subwords.states) - 1)
    last = subwords.offsets[:, 0].searchsorted([token.end for token in tokens]) - 1
    summed = subwords.states[first].astype(np.float32) + subwords.states[np.maximum(first, last)]
    return (summed / 2).astype(np.float16)


@cache
def pretrained() -> Pretrained:
    """The encoder, from this machine's files. If they are not here yet, they are downloaded."""
    try:
        import torch  # noqa: F401  (transformers would only warn that it is missing)
        import transformers
    except ImportError:
        raise QuotexError('The large model needs PyTorch and transformers: pip install ".[large]".') from None
    folder = _local_folder() or _downloaded()
    transformers.logging.set_verbosity_error()  # it would list the layers that are left out
    transformers.logging.disable_progress_bar()
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
    network = transformers.AutoModel.from_pretrained(
        folder, local_files_only=True, add_pooling_layer=False, num_hidden_layers=max(LAYERS)
    )
    return Pretrained(tokeniser, network.eval())


def _local_folder() -> str | None:
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(MODEL, file) for file in _FILES]
    if all(isinstance(path, str) for path in found):
        return str(found[0]).removesuffix(_FILES[0])
    return None


def _downloaded() -> str:
    from huggingface_hub import snapshot_download

    print(f"quotex: downloading {MODEL} (1.1 GB) from huggingface.co; this happens once", file=sys.stderr)
    try:
        snapshot_download(MODEL, allow_patterns=_FILES)
    except Exception as error:  # its HTTP library's errors share no narrower class with its own
        cause = type(error).__name__
    else:
        cause = "some files are missing"
    if folder := _local_folder():
        return folder
    raise QuotexError(
        f"The large model needs {MODEL}, which could not be downloaded from huggingface.co ({cause}). "
        "Run this once with a network, or leave out `--model large`."
    )
