"""Readers for the two treebanks behind the taggers: Floresta's noun phrases and UNER's names."""

import re
from collections.abc import Iterator
from pathlib import Path

from quotex.text.tokens import plain

_NODE = re.compile(r"\(([^\s()]+)(?: ([^\s()]+))?|\)")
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


def uner_sentences(folder: Path, split: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each sentence's words and their BIO tags."""
    for block in (folder / f"pt_bosque-ud-{split}.iob2").read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        if rows:
            yield [plain(row[1]) for row in rows], [row[2] for row in rows]
