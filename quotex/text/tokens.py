"""Tokens with character offsets, sentences, and the dictionary form of a token (§4.2.1, §4.2.2)."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, compress, count, repeat
from typing import NamedTuple

_LETTER = r"[\w\u0300-\u036f\u00ad]"  # combining accents and soft hyphens belong to their word
_URL = r"(?:https?://|www\.)[^\s\"“”«»<>]*[\w/]"
_EMAIL = r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
_TOKEN = re.compile(
    rf"""(?=\S) (
    [A-Z]?+[a-zà-öø-ÿ]++(?=[ ,]|\.\s) | [,"“”]         # most tokens, found before the slower patterns are tried
    | {_URL} | {_EMAIL}
    | [A-Z]{{1,3}}\$                                   # R$, US$
    | \d+(?:[.,:/]\d+)+{_LETTER}*                      # 1,5  12/03/94  10:30h
    | (?:[A-Z]\.){{2,}}                                # U.S.
    | (?<=\w)['’]s\b                                   # the English possessive is a token of its own
    | {_LETTER}+(?:(?:-|['’](?!s\b)){_LETTER}+)*       # ex-jogador, d'água
    | \.\.\. | -- | '' | `` | ‘‘ | ’’
    | [^\s\ufeff\u200b])""",
    re.VERBOSE,
)
_SPECIAL = re.compile(
    rf"(?P<url>{_URL})|(?P<email>{_EMAIL})|(?P<date>\d{{1,2}}([/.-])\d{{1,2}}\4(?:\d\d){{1,2}}|\d\d/\d\d)"
    r"|(?P<number>[+-]?\d+(?:[.,]\d+)*[ºª°]?)"
)
_PLAIN_MARKS = {
    **dict.fromkeys(["“", "”", "„", "«", "»", "″", "''", "``", "‘‘", "’’", "\x93", "\x94"], '"'),
    **dict.fromkeys(["‘", "’", "`", "´", "‹", "›", "\x91", "\x92"], "'"),
    **dict.fromkeys(["—", "–", "―", "−", "--", "\x96", "\x97"], "-"),
    "…": "...",
}
_STOPS = frozenset({".", "?", "!"})
_STOPS_AND_CLOSERS = _STOPS | {'"', ")"}

CASES = ("upper", "first upper", "last upper", "lower", "other")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    """The text's tokens, each as it is written."""
    return _tokens(text, str)


def plain_tokens(text: str) -> list[Token]:
    """The text's tokens, each in its `plain` form."""
    return _tokens(text, plain)


def _tokens(text: str, form: Callable[[str], str]) -> list[Token]:
    """No Python code runs for each token, not even Token's own constructor."""
    parts = _TOKEN.split(text)  # gaps and tokens in turn
    edges = list(accumulate(map(len, parts)))
    fields = zip(map(form, parts[1::2]), edges[:-1:2], edges[1::2], strict=True)
    return list(map(tuple.__new__, repeat(Token), fields))


@lru_cache(maxsize=1 << 15)
def plain(word: str) -> str:
    """The word with its accents composed. Every shape of mark and dash becomes one of the thesis's three: " ' -."""
    return _PLAIN_MARKS.get(word) or unicodedata.normalize("NFC", word).replace("’", "'").replace("\u00ad", "") or word


@lru_cache(maxsize=1 << 15)
def normalise(word: str) -> str:
    """The dictionary form: lower case, or one of #number, #date, #email and #url."""
    lowered = plain(word).lower()
    special = _SPECIAL.fullmatch(lowered)
    return f"#{special.lastgroup}" if special else lowered


def case_class(word: str) -> int:
    """The index in CASES of the first class that fits. A token without letters is "other"."""
    letters = [character for character in word if character.isalpha()]
    if not letters:
        return CASES.index("other")
    fits = (word.isupper(), letters[0].isupper(), letters[-1].isupper(), word.islower(), True)
    return fits.index(True)


def sentence_starts(words: Sequence[str]) -> tuple[int, ...]:
    """The index of each sentence's first token, as the released models saw them. It knows no abbreviations.

    A sentence ends at . ? or !, with any closing marks after it, unless a reporting clause goes on.
    """
    starts = [0] if words else []
    stopped = False
    in_quotation = False
    forms = list(map(plain, words))
    marks = list(compress(count(), map(_STOPS_AND_CLOSERS.__contains__, forms)))
    # Nothing changes but at one of those, or just after it.
    for index in sorted({*marks, *(at + 1 for at in marks)} - {len(forms)}):
        word = forms[index]
        closes = word == ")" or (word == '"' and in_quotation)
        if word == '"':
            in_quotation = not in_quotation
        if word in _STOPS:
            stopped = True
        elif stopped and not closes:
            goes_on = word in {",", ";"} or (word[0].islower() and words[index - 1] != ".")
            if not goes_on:
                starts.append(index)
            stopped = False
    return tuple(starts)
