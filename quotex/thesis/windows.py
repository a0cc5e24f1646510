"""Token windows (§4.4): contraction, padding, the dictionary, and each task's examples."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from quotex.document import Document, Span
from quotex.nn.reading import ABSENT
from quotex.support.settings import Settings
from quotex.text import candidates
from quotex.text.tokens import CASES, case_class, normalise
from quotex.text.vectors import UNKNOWN

QUOTE_WORD = "#quote"
PAD_WORD = "#pad"
FEATURES = ("words", "cases", "pos", "names", "bigrams")
NAME_TYPES = ("", "PER", "ORG")
DISTANCES = (-3, -2, -1, 1)  # the classes of the attribution task
SENTENCE_REACH = 40  # tokens on each side, where the LSTM reads the sentence rather than the window

# Places that hold no token of the document. Being negative, they index the last rows of its feature table.
QUOTE = -3
PAD = -2
NOTHING = -1


@dataclass(frozen=True)
class Dictionary:
    words: tuple[str, ...]  # those of the vectors, then #quote and #pad
    pos: tuple[str, ...]  # tag k has the number k + 1; 0 is for every other tag
    bigrams: frozenset[tuple[str, str]]

    @classmethod
    def build(cls, words: Sequence[str], training: Sequence[Document], settings: Settings) -> "Dictionary":
        """The dictionary of the vectors' `words`, with the tags and common bigrams of the training documents."""
        counts = Counter(bigram for document in training for bigram in nominal_bigrams(document))
        common = {bigram for bigram, count in counts.items() if count >= settings.windows.bigram_min_count}
        return cls(
            tuple(dict.fromkeys([*words, UNKNOWN, QUOTE_WORD, PAD_WORD])),
            tuple(sorted({tag for document in training for tag in document.pos})),
            frozenset(common if settings.network.bigram_feature else ()),
        )

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each word's row in the table of vectors."""
        return {word: number for number, word in enumerate(self.words)}

    def features(self, document: Document) -> np.ndarray:
        """One row of FEATURES for each token, and then for QUOTE, PAD and NOTHING."""
        forms = [normalise(word) for word in document.words]
        listed = [False, *(pair in self.bigrams for pair in pairwise(forms)), False]
        tags = {tag: number for number, tag in enumerate(self.pos, 1)}
        rows = [
            (
                self.numbers.get(form, self.numbers[UNKNOWN]),
                case_class(document.words[at]),
                tags.get(document.pos[at], 0),
                NAME_TYPES.index(document.names[at][2:]),
                int(listed[at] or listed[at + 1]),
            )
            for at, form in enumerate(forms)
        ]
        rows += [(self.numbers[word], CASES.index("other"), 0, 0, 0) for word in (QUOTE_WORD, PAD_WORD)]
        return np.array([*rows, (ABSENT,) * len(FEATURES)], np.int32)


def nominal_bigrams(document: Document, heads: Iterable[int] | None = None) -> list[tuple[str, str]]:
    """The head and the next token of each nominal mention (§4.6)."""
    return [
        (normalise(document.words[head]), normalise(document.words[head + 1]))
        for head in (candidates.gold_heads(document) if heads is None else heads)
        if head + 1 < len(document.words) and candidates.mention_type(document, head) == "nominal"
    ]


class Contraction:
    """A document in which each given quotation is one token (§4.4.1). Its marks stay."""

    def __init__(self, document: Document, quotes: Sequence[Span] = ()) -> None:
        self.breaks = {0, *document.sentence_starts, len(document.words)}
        # In each direction: from a quotation's near edge to its far one.
        self.leaps = {
            -1: {quote.end: quote.start for quote in quotes},
            1: {quote.start: quote.end for quote in quotes},
        }

    def window(self, centre: Span | int | None, size: int, reach: int | None = None) -> list[int]:
        """The places around a quotation, a token or a missing mention: `size` on each side, padded at the sentence.

        With a longer `reach`, the rest of the sentence comes too, and NOTHING fills the list up.
        """
        reach = reach or size
        left: list[int] = []
        right: list[int] = []
        if centre is None:
            middle = PAD
        elif isinstance(centre, Span):
            middle = QUOTE
            left = self._walk(centre.start, -1, reach)
            right = self._walk(centre.end, 1, reach)
        else:
            middle = centre
            left = self._walk(centre, -1, reach)
            right = self._walk(centre + 1, 1, reach)
        for side in (left, right):
            side += [PAD] * (size - len(side))
            side += [NOTHING] * (reach - len(side))
        return [*reversed(left), middle, *right]

    def _walk(self, edge: int, direction: int, count: int) -> list[int]:
        places: list[int] = []
        while len(places) < count and edge not in self.breaks:
            places.append(QUOTE if edge in self.leaps[direction] else min(edge, edge + direction))
            edge = self.leaps[direction].get(edge, edge + direction)
        return places


def window_sizes(task: str, settings: Settings) -> list[int]:
    """Tokens on each side, for each window of an example. Attribution has a window of windows (§4.4.2)."""
    sizes = settings.windows
    if task == "attribution":
        return [*[sizes.attribution_mention] * 3, sizes.attribution_quote, sizes.attribution_mention]
    return [sizes.quote if task == "quote" else sizes.mention]


class Windows:
    """One document's examples, as arrays of (examples, windows, places, FEATURES)."""

    def __init__(self, document: Document, dictionary: Dictionary, settings: Settings) -> None:
        self.document = document
        self.settings = settings
        self.table = dictionary.features(document)

    def quotes(self, spans: Sequence[Span]) -> np.ndarray:
        """One example of the quotation task for each candidate span."""
        return self._examples("quote", [], [[span] for span in spans])

    def mentions(self, quotes: Sequence[Span], heads: Sequence[int]) -> np.ndarray:
        """One example of the mention task for each candidate head, with the quotations contracted."""
        return self._examples("mention", quotes, [[head] for head in heads])

    def attributions(self, quotes: Sequence[Span], heads: Sequence[int]) -> np.ndarray:
        """One example for each quotation: the windows of three mentions before it, its own, and one after it."""
        around = [(quote, slots(heads, quote)) for quote in quotes]
        return self._examples("attribution", quotes, [[*near[:3], quote, near[3]] for quote, near in around])

    def mention_candidates(self, quotes: Sequence[Span]) -> list[int]:
        """The candidate heads within the settings' reach of the quotations."""
        sizes = self.settings.windows
        return candidates.mention_candidates(self.document, quotes, sizes.candidates_before, sizes.candidates_after)

    def _examples(self, task: str, quotes: Sequence[Span], rows: Sequence[Sequence[Span | int | None]]) -> np.ndarray:
        sizes = window_sizes(task, self.settings)
        whole = self.settings.windows.lstm_over_sentence
        reach = max(*sizes, SENTENCE_REACH if whole else 0)
        contraction = Contraction(self.document, quotes)
        places = np.full((len(rows), len(sizes), 2 * reach + 1), NOTHING)
        for number, centres in enumerate(rows):
            for slot, (centre, size) in enumerate(zip(centres, sizes, strict=True)):
                read = reach if whole else size
                places[number, slot, reach - read : reach + read + 1] = contraction.window(centre, size, read)
        return self.table[places]


def slots(heads: Sequence[int], quote: Span) -> list[int | None]:
    """The mention at each of DISTANCES, or None."""
    near = candidates.neighbours(heads, quote, -DISTANCES[0], DISTANCES[-1])
    return [near.get(steps) for steps in DISTANCES]
