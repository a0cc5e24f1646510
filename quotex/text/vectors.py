"""Word vectors in the binary word2vec format, read without gensim."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from quotex.support.errors import QuotexError

UNKNOWN = "#UNK"


@dataclass(frozen=True)
class Vectors:
    words: tuple[str, ...]
    matrix: np.ndarray  # (words, dimensions), float32

    @classmethod
    def load(cls, path: Path) -> "Vectors":
        """The vectors in a file, in the file's order."""
        try:
            header, _, data = path.read_bytes().partition(b"\n")
            count, dimensions = map(int, header.split())
            words = []
            rows = []
            position = 0
            for _ in range(count):
                gap = data.index(b" ", position)
                words.append(data[position:gap].decode().lstrip("\n"))
                rows.append(np.frombuffer(data, "<f4", dimensions, gap + 1))
                position = gap + 1 + 4 * dimensions
            return cls(tuple(words), np.stack(rows))
        except (FileNotFoundError, ValueError) as error:
            raise QuotexError(
                f"The word vectors {path} are missing or damaged ({error}). Run `make pretrain`."
            ) from None
