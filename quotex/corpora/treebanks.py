"""Readers for the two treebanks: Floresta's noun phrases and news text, and UNER's names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from quotex.text.tokens import plain

_NODE = re.compile(r"\(([^\s()]+)(?: ([^\s()]+))?|\)")
_WRITTEN = re.compile(r"^#\d+ (C[PF]\d+)-\d+ (.*\S)", re.MULTILINE)  # an extract's id, and one of its sentences
_NOMINAL_LEAVES = ("+prop", "+n", "+pron-pers")


def floresta_sentences(folder: Path) -> Iterator[tuple[list[str], set[int]]]:
    """Each sentence's words, and the indices at which a noun phrase begins."""
    text = (folder / "Floresta_7.4.ptb").read_text(encoding="latin-1")
    for tree in re.split(r"^#.*\n", text, flags=re.MULTILINE):
        words: list[str] = []
        starts = set()
        for label, leaf in _NODE.findall(tree):
            # The treebank gives a phrase of one word no node of its own; such a word is no phrase's head or modifier.
            alone = label.endswith(_NOMINAL_LEAVES) and not label.startswith(("H+", ">N+", "N<+"))
            if label.endswith("+np") or (leaf and alone):
                starts.add(len(words))
            if leaf:
                words += [part.rstrip("-") or part for part in leaf.split("_") if part]
            elif label and "+" not in label and not label[0].isalnum():
                words.append(plain(label))
        if words:
            yield words, starts


def floresta_extracts(path: Path) -> list[str]:
    """The text of each of the treebank's extracts from Público and Folha, as it was written."""
    extracts: dict[str, str] = defaultdict(str)
    for extract, sentence in _WRITTEN.findall(path.read_text(encoding="latin-1")):
        is_heading = sentence[-1].isalnum()
        extracts[extract] += sentence + ("\n\n" if is_heading else " ")
    return [text.rstrip() for text in extracts.values()]


def uner_sentences(folder: Path, split: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each sentence's words and their BIO tags."""
    for block in (folder / f"pt_bosque-ud-{split}.iob2").read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        if rows:
            yield [plain(row[1]) for row in rows], [row[2] for row in rows]
