"""`make windows`: a corpus tokenised and tagged, and the examples cut from it. Both are kept in `build/windows`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache

import numpy as np

from experiments.runs import layout
from experiments.runs.data import data_hash
from quotex import corpora
from quotex.document import Document
from quotex.support import paths
from quotex.support.settings import TASKS, Settings
from quotex.support.storage import fingerprint, read_arrays, read_json, write_arrays, write_json
from quotex.text import taggers
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors
from quotex.thesis.examples import Examples, labelled
from quotex.thesis.windows import Dictionary

SPLITS = ("train", "dev", "test")
_REMEDY = "Delete it, and run `make windows`."


def tags_hash(corpus: str) -> str:
    """A hash of the labels, and of the taggers that add the missing columns."""
    return fingerprint([data_hash(corpus), fingerprint(taggers.SHIPPED.read_bytes())])


@cache
def tagged(corpus: str) -> list[Document]:
    """The splits of the thesis's tables, with spans in tokens."""
    documents = [Aligned.of(document).in_tokens() for document in corpora.in_split(corpora.load(corpus), *SPLITS)]
    path = paths.build() / "windows" / corpus / "tags.json"
    key = tags_hash(corpus)
    if not layout.is_current(path, "tags", key):
        columns = [(done.pos, done.chunks, done.names) for done in map(taggers.shipped().tag, documents)]
        write_json(path, "tags", {"key": key, "columns": columns})
    return [
        replace(document, pos=tuple(pos), chunks=tuple(chunks), names=tuple(names))
        for document, (pos, chunks, names) in zip(documents, read_json(path, "tags", _REMEDY)["columns"], strict=True)
    ]


def examples(
    corpus: str, training: Sequence[Document], development: Sequence[Document], vectors: Vectors, settings: Settings
) -> tuple[Dictionary, dict[str, Examples], dict[str, Examples]]:
    """The dictionary, and the training and development examples. The bigram list knows the training documents only."""
    dictionary = Dictionary.build(vectors.words, training, settings)
    identifiers = [[document.id for document in part] for part in (training, development)]
    names = [document.names for document in (*training, *development)]  # gold names take the place of the tagger's
    key = [
        tags_hash(corpus),
        identifiers,
        names,
        vectors.words,
        asdict(settings.windows),
        settings.network.bigram_feature,
    ]
    path = paths.build() / "windows" / corpus / f"{fingerprint(key)}.npz"
    if not path.exists():
        made: dict[str, np.ndarray] = {}
        for role, documents in (("training", training), ("development", development)):
            for task, found in labelled(documents, dictionary, settings).items():
                made |= {f"{role}.{task}.{name}": array for name, array in found._asdict().items()}
        write_arrays(path, "windows", {}, made)
    _, arrays = read_arrays(path, "windows", _REMEDY)

    def part(role: str) -> dict[str, Examples]:
        return {task: Examples(*(arrays[f"{role}.{task}.{name}"] for name in Examples._fields)) for task in TASKS}

    return dictionary, part("training"), part("development")
