"""Tell a text's language by its function words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from quotex.text.lang import LANGUAGES

_WORD = re.compile(r"[^\W\d_]+")
_SPARSE = 25  # prose has a function word of its language far more often than once in this many words
_BLOCK = 40  # words
_STRETCH = 3  # blocks in a row; a title or a quoted sentence in another language is shorter
_PROSE = 0.7  # the share of words in lower case that tells prose from a list of names


class Mismatch(NamedTuple):
    other: str | None  # the code of the language that fits better, if it is a known one
    whole: bool  # false if only a stretch of the text is in another language


def likeliest(text: str, among: Iterable[str] = LANGUAGES) -> str | None:
    """The code of the language that fits the text best, or None if nothing in it tells them apart."""
    words = _words(text)
    evidence = {}
    for code in among:
        if code in LANGUAGES:
            language = LANGUAGES[code]
            evidence[code] = _count(words, language.function_words | language.speech_verbs)
    most = max(evidence.values(), default=0)
    best = [code for code, count in evidence.items() if count == most]
    return best[0] if most and len(best) == 1 else None


def mismatch(text: str, lang: str) -> Mismatch | None:
    """How the text is plainly not in `lang`. None if it may well be, or if `lang` has no function words to tell by."""
    if lang not in LANGUAGES or not LANGUAGES[lang].function_words:
        return None
    words = _words(text)
    if _is_foreign(words, lang):
        return Mismatch(_clearly_better(words, lang), whole=True)
    stretch = _foreign_stretch(words, lang)
    if stretch:
        return Mismatch(_clearly_better(stretch, lang), whole=False)
    return None


def _foreign_stretch(words: list[str], lang: str) -> list[str]:
    stretch: list[str] = []
    for start in range(0, len(words), _BLOCK):
        block = words[start : start + _BLOCK]
        if not (_is_foreign(block, lang) and _is_prose(block)):
            stretch = []
            continue
        stretch += block
        if len(stretch) >= _STRETCH * _BLOCK:
            return stretch
    return []


def _is_foreign(words: Sequence[str], lang: str) -> bool:
    if _clearly_better(words, lang):
        return True
    return len(words) >= _SPARSE and _count(words, LANGUAGES[lang].function_words) < len(words) / _SPARSE


def _is_prose(words: Sequence[str]) -> bool:
    capitalised = sum(map(str.istitle, words))
    return len(words) - capitalised >= _PROSE * len(words)


def _clearly_better(words: Sequence[str], lang: str) -> str | None:
    counts = {code: _count(words, language.function_words) for code, language in LANGUAGES.items()}
    best = max(counts, key=counts.__getitem__)
    if counts[best] > 2 * counts[lang] + 1 and counts[best] >= len(words) / _SPARSE:
        return best
    return None


def _count(words: Sequence[str], wanted: frozenset[str]) -> int:
    return sum(map(wanted.__contains__, map(str.lower, words)))


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text))
