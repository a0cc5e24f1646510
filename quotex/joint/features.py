"""What the network is told about each token. It needs raw text only: no tagger and no parser."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

import numpy as np

from quotex.text import marks
from quotex.text.alignment import Aligned
from quotex.text.lang.lexicon import SPEECH_VERBS
from quotex.text.tokens import Token, normalise, sentence_starts
from quotex.text.vectors import UNKNOWN

# Every feature has a block of rows in one table.
BLOCKS = {
    "word": 4000,  # the most frequent words get a row of their own, which is trained; the pretrained vectors are not
    "suffix": 3000,
    "short suffix": 500,
    "prefix": 2000,
    "shape": 32,
    "gap": 16,
    "double marks": 12,
    "single marks": 12,
    "marked length": 32,
    "marked setting": 32,
}
_OFFSETS = np.cumsum([0, *BLOCKS.values()])[:-1]
_WORD_FEATURES = 5

TOUCHING, SPACE, WRAP, PARAGRAPH, FUSED, TOKENISED = range(6)  # what separates a token from the one before it
OUTSIDE, INSIDE, NESTED, UNCLOSED, UNOPENED, OPENS, CLOSES, OPENS_NESTED, CLOSES_NESTED, OPENS_ALONE, CLOSES_ALONE = (
    range(11)
)


@dataclass(frozen=True)
class TokenFeatures:
    vectors: np.ndarray  # (tokens,): rows of the pretrained vectors
    features: np.ndarray  # (tokens, len(BLOCKS)): rows of the trained table
    sentences: np.ndarray  # (tokens,): the number of each token's sentence
    paragraphs: np.ndarray
    marked: dict[int, int]  # each opening double mark's closing one
    unopened: set[int]  # the closing double marks that have no opening one
    last_stops: set[int]  # the full stops that end a paragraph

    def __len__(self) -> int:
        return len(self.vectors)


class Featuriser:
    """Makes pages, for a dictionary whose words are in order of frequency."""

    def __init__(self, words: Sequence[str]) -> None:
        self.numbers = {word: number for number, word in enumerate(words)}
        self.unknown = self.numbers.get(UNKNOWN, 0)
        self._describe = lru_cache(maxsize=1 << 17)(self._word_features)

    def page(self, document: Aligned) -> TokenFeatures:
        text, tokens, words = document.text, document.tokens, document.words
        described = np.frombuffer(b"".join(map(self._describe, words)), np.int32).reshape(-1, 1 + _WORD_FEATURES)
        gaps = _gaps(text, tokens) if document.source.text is not None else np.full(len(tokens), TOKENISED)
        gaps[:1] = PARAGRAPH
        begins = gaps == PARAGRAPH
        paragraphs = begins.cumsum()
        begins[list(sentence_starts(words))] = True
        sentences = begins.cumsum()
        states, settings = np.zeros((2, len(tokens)), np.int32), np.zeros((2, len(tokens)), np.int32)
        singles, doubles = (list(marks.pairs(text, tokens, mark)) for mark in "'\"")
        _mark(singles, words, sentences, paragraphs, states[1], settings)
        _mark(doubles, words, sentences, paragraphs, states[0], settings)
        marked = {opening: closing for opening, closing in doubles if opening is not None and closing is not None}
        unopened = {closing for opening, closing in doubles if opening is None and closing is not None}
        last_stops = {at for at in np.flatnonzero(np.roll(gaps, -1) == PARAGRAPH).tolist() if words[at] == "."}
        features = np.column_stack([described[:, 1:], 2 * gaps + begins, *states, *settings]) + _OFFSETS
        return TokenFeatures(
            described[:, 0], features.astype(np.int32), sentences, paragraphs, marked, unopened, last_stops
        )

    def _word_features(self, word: str) -> bytes:
        """Packed, since a page then joins them in one step."""
        form = normalise(word)
        number = self.numbers.get(form, self.unknown)
        affixes = {"suffix": form[-4:], "short suffix": form[-2:], "prefix": form[:4]}
        hashed = (zlib.crc32(affix.encode(errors="replace")) % BLOCKS[block] for block, affix in affixes.items())
        flags = word[0].isupper(), len(word) > 1 and word.isupper(), "-" in word[1:], form in SPEECH_VERBS
        shape = sum(flag << bit for bit, flag in enumerate((*flags, word[0].isalnum())))
        trained = number if number < BLOCKS["word"] else self.unknown
        return np.array([number, trained, *hashed, shape], np.int32).tobytes()


def _gaps(text: str, tokens: Sequence[Token]) -> np.ndarray:
    starts, ends = (np.fromiter(map(itemgetter(field), tokens), np.int64, len(tokens)) for field in (1, 2))
    widths = starts - np.roll(ends, 1)
    gaps = np.select([widths < 0, widths == 0], [FUSED, TOUCHING], SPACE)
    is_space = np.frombuffer(f"{text} ".encode("latin-1", "replace"), np.uint8) == ord(" ")
    for at in np.flatnonzero((widths > 1) | ((widths == 1) & ~is_space[starts - 1])).tolist():
        gap = text[tokens[at - 1].end : tokens[at].start]
        if marks.breaks_paragraph(text, tokens[at - 1], tokens[at]):
            gaps[at] = PARAGRAPH
        elif "\n" in gap or "\r" in gap:
            gaps[at] = WRAP
        elif not any(map(str.isspace, gap)):  # an enclitic's hyphen, or an invisible character
            gaps[at] = FUSED if gap == "-" else TOUCHING
    return gaps


def _mark(
    pairs: list[marks.Pair],
    words: Sequence[str],
    sentences: np.ndarray,
    paragraphs: np.ndarray,
    state: np.ndarray,
    settings: np.ndarray,
) -> None:
    """Write each token's state into `state`, and into `settings` what surrounds the outermost marks around it."""
    lone = sorted(opening for opening, closing in pairs if opening is not None and closing is None)
    for opening, following in zip(lone, [*lone[1:], len(words)], strict=False):
        state[opening : min(following, int(paragraphs.searchsorted(paragraphs[opening], "right")))] = UNCLOSED
        state[opening] = OPENS_ALONE
    previous = 0
    for closing in sorted(closing for opening, closing in pairs if opening is None and closing is not None):
        state[max(previous, int(sentences.searchsorted(sentences[max(closing - 1, 0)]))) : closing] = UNOPENED
        state[closing], previous = CLOSES_ALONE, closing + 1
    outer_end = -1
    for opening, closing in sorted((a, b) for a, b in pairs if a is not None and b is not None):
        nested = opening < outer_end
        state[opening + 1 : closing] = NESTED if nested else INSIDE
        state[[opening, closing]] = (OPENS_NESTED, CLOSES_NESTED) if nested else (OPENS, CLOSES)
        if not nested:
            outer_end = closing
            settings[:, opening : closing + 1] = np.array(_setting(words, opening, closing))[:, None]


def _setting(words: Sequence[str], opening: int, closing: int) -> tuple[int, int]:
    """A marked text's length, and signs of speech at both its ends, which may lie far from a token inside it."""
    before, after = words[max(opening - 4, 0) : opening], words[closing + 1 : closing + 4]
    length = 2 * min((closing - opening - 1).bit_length(), 7) + words[opening + 1][0].isupper()
    signs = (
        any(word.lower() in SPEECH_VERBS for word in before),
        any(word.lower() in SPEECH_VERBS for word in after),
        not before or before[-1] in '.:?!"',
        words[closing - 1][-1] in ".,?!",
    )
    return 1 + length, 1 + sum(sign << bit for bit, sign in enumerate(signs))
