"""What the network is told about each token. It needs raw text only: no tagger and no parser."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

import numpy as np

from quotex.joint import surroundings
from quotex.text import marks, mending
from quotex.text.alignment import Aligned
from quotex.text.lang import RELEASED, WordLists
from quotex.text.sentences import token_sentence_starts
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
    **surroundings.BLOCKS,  # models of format version 1 lack these
}
_OFFSETS = np.cumsum([0, *BLOCKS.values()])[:-1]
_WORD_FEATURES = 5
_ALL_CAPITALS = 2  # its bit in a word's shape

TOUCHING, SPACE, WRAP, PARAGRAPH, FUSED, TOKENISED = range(6)  # what separates a token from the one before it
OUTSIDE, INSIDE, NESTED, UNCLOSED, UNOPENED, OPENS, CLOSES, OPENS_NESTED, CLOSES_NESTED, OPENS_ALONE, CLOSES_ALONE = (
    range(11)
)


@dataclass(frozen=True)
class TokenFeatures:
    vectors: np.ndarray  # (tokens,): rows of the pretrained vectors
    features: np.ndarray  # (tokens, blocks): rows of the trained table
    sentences: np.ndarray  # (tokens,): the number of each token's sentence
    paragraphs: np.ndarray
    marked: dict[int, int]  # each opening double mark's closing one
    unopened: set[int]  # the closing double marks that have no opening one
    last_stops: set[int]  # the full stops that end a paragraph

    def __len__(self) -> int:
        return len(self.vectors)


class Featuriser:
    """Describes tokens, for a dictionary whose words are in order of frequency.

    Without `lists` it does so as the models of format version 1 were trained to expect.
    """

    def __init__(self, words: Sequence[str], lists: WordLists | None = None) -> None:
        self.numbers = {word: number for number, word in enumerate(words)}
        self.unknown = self.numbers.get(UNKNOWN, 0)
        # Only the most frequent words have trained rows, and the last of those serves if #UNK is not among them.
        self.unknown_row = min(self.unknown, BLOCKS["word"] - 1)
        self.lists = lists
        self._speech_verbs = (lists or RELEASED).speech_verbs
        self._describe = lru_cache(maxsize=1 << 15)(self._word_features)

    def page(self, document: Aligned) -> TokenFeatures:
        """The features of every token of a document."""
        text, tokens = mending.as_read(document.text, document.tokens)
        words = document.words
        described = np.frombuffer(b"".join(map(self._describe, words)), np.int32).reshape(-1, 1 + _WORD_FEATURES)
        gaps = _gaps(text, tokens) if document.source.text is not None else np.full(len(tokens), TOKENISED)
        gaps[:1] = PARAGRAPH
        begins = gaps == PARAGRAPH
        paragraphs = begins.cumsum()
        starts = token_sentence_starts(words, self.lists.abbreviations) if self.lists else sentence_starts(words)
        begins[list(starts)] = True
        sentences = begins.cumsum()
        singles = list(marks.pairs(text, tokens, "'"))
        doubles = list(marks.pairs(text, tokens, '"'))
        settings = np.zeros((2, len(tokens)), np.int32)
        for opening, closing in [*_outermost(singles), *_outermost(doubles)]:
            length, signs = _setting(words, opening, closing, self._speech_verbs)
            settings[0, opening : closing + 1] = length
            settings[1, opening : closing + 1] = signs
        states = [_mark_states(pairs, sentences, paragraphs) for pairs in (doubles, singles)]
        columns = [*described.T[1:], 2 * gaps + begins, *states, *settings]
        if self.lists:
            in_capitals = (described[:, -1] & _ALL_CAPITALS) > 0
            columns += surroundings.of_questions(words, sentences, states[0] != OUTSIDE, self.lists)
            columns.append(surroundings.of_headings(words, in_capitals, paragraphs))
        features = np.column_stack(columns) + _OFFSETS[: len(columns)]
        paragraph_ends = np.flatnonzero(np.roll(gaps, -1) == PARAGRAPH).tolist()
        return TokenFeatures(
            vectors=described[:, 0],
            features=features.astype(np.int32),
            sentences=sentences,
            paragraphs=paragraphs,
            marked=dict(_whole(doubles)),
            unopened={closing for opening, closing in doubles if opening is None and closing is not None},
            last_stops={at for at in paragraph_ends if words[at] == "."},
        )

    def _word_features(self, word: str) -> bytes:
        """Packed, since a document then joins them in one step."""
        form = normalise(word)
        number = self.numbers.get(form, self.unknown)
        affixes = {"suffix": form[-4:], "short suffix": form[-2:], "prefix": form[:4]}
        hashed = (zlib.crc32(affix.encode(errors="replace")) % BLOCKS[block] for block, affix in affixes.items())
        shape = _bits(
            word[0].isupper(),
            len(word) > 1 and word.isupper(),
            "-" in word[1:],
            form in self._speech_verbs,
            word[0].isalnum(),
        )
        trained = number if number < BLOCKS["word"] else self.unknown_row
        return np.array([number, trained, *hashed, shape], np.int32).tobytes()


def block_count(links_names: bool) -> int:
    """The features of each token, for a network that links names or one that does not."""
    return len(BLOCKS) if links_names else len(BLOCKS) - len(surroundings.BLOCKS)


def is_capitalised(features: np.ndarray) -> np.ndarray:
    """For each row of `TokenFeatures.features`, whether its word begins with a capital."""
    column = list(BLOCKS).index("shape")
    return (features[:, column] - _OFFSETS[column]) % 2 == 1


def _bits(*flags: bool) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def _gaps(text: str, tokens: Sequence[Token]) -> np.ndarray:
    starts = np.fromiter(map(itemgetter(1), tokens), np.int64, len(tokens))
    ends = np.fromiter(map(itemgetter(2), tokens), np.int64, len(tokens))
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


def _whole(pairs: Sequence[marks.Pair]) -> list[tuple[int, int]]:
    return sorted((opening, closing) for opening, closing in pairs if opening is not None and closing is not None)


def _outermost(pairs: Sequence[marks.Pair]) -> list[tuple[int, int]]:
    kept: list[tuple[int, int]] = []
    for opening, closing in _whole(pairs):
        if not kept or opening >= kept[-1][1]:
            kept.append((opening, closing))
    return kept


def _mark_states(pairs: Sequence[marks.Pair], sentences: np.ndarray, paragraphs: np.ndarray) -> np.ndarray:
    """How each token stands to one kind of mark: OUTSIDE, INSIDE and so on."""
    state = np.full(len(sentences), OUTSIDE, np.int32)
    lone = sorted(opening for opening, closing in pairs if opening is not None and closing is None)
    for opening, following in zip(lone, [*lone[1:], len(state)], strict=False):
        paragraph_end = int(paragraphs.searchsorted(paragraphs[opening], "right"))
        state[opening : min(following, paragraph_end)] = UNCLOSED
        state[opening] = OPENS_ALONE
    previous = 0
    for closing in sorted(closing for opening, closing in pairs if opening is None and closing is not None):
        sentence_start = int(sentences.searchsorted(sentences[max(closing - 1, 0)]))
        state[max(previous, sentence_start) : closing] = UNOPENED
        state[closing] = CLOSES_ALONE
        previous = closing + 1
    outermost = set(_outermost(pairs))
    for opening, closing in _whole(pairs):
        is_nested = (opening, closing) not in outermost
        state[opening] = OPENS_NESTED if is_nested else OPENS
        state[opening + 1 : closing] = NESTED if is_nested else INSIDE
        state[closing] = CLOSES_NESTED if is_nested else CLOSES
    return state


def _setting(words: Sequence[str], opening: int, closing: int, speech_verbs: frozenset[str]) -> tuple[int, int]:
    """A marked text's length, and signs of speech at both its ends, which may lie far from a token inside it."""
    before = words[max(opening - 4, 0) : opening]
    after = words[closing + 1 : closing + 4]
    length = 2 * min((closing - opening - 1).bit_length(), 7) + _bits(words[opening + 1][0].isupper())
    signs = _bits(
        any(word.lower() in speech_verbs for word in before),
        any(word.lower() in speech_verbs for word in after),
        not before or before[-1] in '.:?!"',
        words[closing - 1][-1] in ".,?!",
    )
    return 1 + length, 1 + signs
