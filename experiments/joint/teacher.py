"""`make teacher`: train the joint network on a pretrained encoder's features, and let it label unlabelled articles."""

import gzip
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from experiments.pretraining import texts
from experiments.runs import layout
from quotex import corpora
from quotex.corpora import fakebr, sources
from quotex.corpora.records import from_record, text_hash, to_line
from quotex.document import Document, Entity, Origin
from quotex.joint.model import Encode, Model
from quotex.support import paths
from quotex.support.errors import QuotexError

FILE = "taught-pt.jsonl.gz"
LONGEST = 1000  # words: WebQuotes' articles are short too, and a long one costs more than it teaches


def labels_path() -> Path:
    """The labels of `make teacher` if it has run, and otherwise the published ones."""
    fresh = layout.fresh_models() / FILE
    return fresh if fresh.exists() else paths.checkout() / "experiments" / FILE


def taught() -> list[Document]:
    return corpora.with_text("webquotes", records())


def records() -> list[Document]:
    try:
        return [from_record(json.loads(line)) for line in gzip.decompress(labels_path().read_bytes()).splitlines()]
    except (OSError, EOFError, ValueError) as error:
        raise QuotexError(f"{labels_path()} is missing or damaged ({error}). Restore it from git.") from None


def unlabelled() -> Iterator[Document]:
    """Fake.br's short articles, without WebQuotes' own or any that share a long run of words with dev or test."""
    held_out = texts.held_out(("dev", "test"))
    labelled = {record.origin.file for record in corpora.labels("webquotes") if record.origin}
    for path in sorted(sources.locate("fakebr").glob("*.txt")):
        text = fakebr.read_article(path)
        if path.name not in labelled and len(text.split()) <= LONGEST and not held_out.found_in(texts.portuguese(text)):
            yield Document(f"t{path.stem}", "taught", Origin(path.name, text_hash(text)), text)


def label(model: Model, encode: Encode) -> bytes:
    """Offsets only, compressed."""
    lines = []
    for document in tqdm(list(unlabelled()), "Labelling", unit="article", disable=None):
        found = model.predict(document, encode)
        entities = tuple(Entity(entity.type, entity.mentions) for entity in found.entities)
        lines.append(to_line(replace(found, entities=entities)) + "\n")
    return gzip.compress("".join(lines).encode(), mtime=0)
