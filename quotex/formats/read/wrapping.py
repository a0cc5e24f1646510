"""Lines that were broken to fit a width, back into paragraphs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

_SENTENCE_END = re.compile(r"""[.!?…:]["”»’')\]]*$""")
_BROKEN_WORD = re.compile(r"([^\W\d_]+)-$")
_LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# Parts that mostly belong to a word with a hyphen of its own.
_HEADS = frozenset("ex vice pós pré pró recém bem além self well non half long high low full".split())
_TAILS = frozenset("feira feiras lhe lhes geral chefe voz based year old term time led up".split())


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line))


def gap_after(line: str, following: str, width: int, may_end_paragraph: bool = True) -> str:
    """What stood between two lines with no space between them: a space, a line break or a paragraph's end."""
    full = (len(line) + 1 + len(following.split()[0])) / width  # near 1 or above, the next word did not fit
    if following[0].islower() or line.endswith(("-", "\xad", ",")):
        return " "
    if ends_sentence(line) and may_end_paragraph:
        return " " if full > 0.9 else "\n\n"
    return " " if full > 0.65 else "\n"


@dataclass
class Hyphens:
    """Tells a word's own hyphen from one that a line's end put there, by the other words of the document."""

    words: set[str]
    guessed: list[str] = field(default_factory=list)  # broken words that nothing in the document settled

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Hyphens":
        whole_words = re.sub(r"(?<!\S)\S*[-\xad]\n\S*", " ", "\n".join(lines))
        return cls(set(_WORD.findall(whole_words.lower())))

    def is_own(self, head: str, tail: str) -> bool:
        if head + tail in self.words:
            return False
        if f"{head}-{tail}" in self.words:
            return True
        both_are_words = min(len(head), len(tail)) > 2 and {head, tail} <= self.words
        is_verb_with_pronoun = tail in ("se", "lo", "la") and head.endswith(("ou", "eu", "iu", "am", "á", "ê"))
        is_own = both_are_words or is_verb_with_pronoun or head in _HEADS or tail in _TAILS
        self.guessed.append(f"{head}-{tail}" if is_own else head + tail)
        return is_own


def join(lines: Sequence[str], gaps: Sequence[str], hyphens: Hyphens | None = None) -> str:
    """The text of lines, with a gap after each but the last. Without `hyphens`, every hyphen is a word's own."""
    pieces = list(lines[:1])
    for gap, line in zip(gaps, lines[1:], strict=True):
        if gap == " ":
            pieces[-1] = _running_into(pieces[-1], line, hyphens)
        else:
            pieces.append(gap)
        pieces.append(line)
    return "".join(pieces)


def _running_into(line: str, following: str, hyphens: Hyphens | None) -> str:
    if line.endswith("\xad"):
        return line[:-1]
    if not re.search(r"[^\s-]-$", line):
        return line if re.search(r"\w[—–/]$", line) else line + " "
    if following.startswith("-"):  # Portuguese repeats a word's own hyphen on the next line
        return line[:-1]
    head = _BROKEN_WORD.search(line)
    tail = _LETTERS.match(following)
    if not (hyphens and head and tail):
        return line
    joins_names = tail[0][0].isupper() and not head[1].isupper()
    return line if joins_names or hyphens.is_own(head[1].lower(), tail[0].lower()) else line[:-1]
