"""The sentence splitter for what users see, and its counterpart over tokens for models that store abbreviations."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from quotex.document import Span
from quotex.text.lang import LANGUAGES, Language
from quotex.text.tokens import sentence_starts

_BLANK_LINE = r"(?:\r\n?+|\n)[^\S\r\n]*+[\r\n]|\u2029"
_POSSIBLE_BREAK = re.compile(
    rf"""(?=[.?!…。？！\r\n\u2029]) (?:  # most characters fail at once
    (?<![.?!…]) (?P<stop>[.?!…]++) (?P<closing>(?:[ \xa0]?[”»](?!\w)|["'’)\]])*+) (?P<gap>\s++)
    | [。？！][」』”]?+ (?P<wide_gap>\s*+)
    | (?:{_BLANK_LINE}) \s*+ )""",
    re.VERBOSE,
)
_PARAGRAPH_BREAK = re.compile(_BLANK_LINE)
_LAST_WORD = re.compile(r"[\w.ºª\u0300-\u036f]*")  # matched against the text in reverse
_NEXT_WORD = re.compile(r"""(?P<opening>(?:["“„«‹'‘`(\[¿¡—–―•*-][ \xa0]?){0,4})(?P<word>\w{1,30})(?P<dot>\.?)""")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")  # U.S, a.m, Ph.D
_REPORTING_CLAUSE = re.compile(r"(?:[A-ZÀ-Ý][\w.'’-]{0,30} ){1,4}(?P<verb>\w{1,30})[.,]")
_LONGEST_ABBREVIATION = 16


def sentences(text: str, lang: str | None = None) -> list[Span]:
    """Each sentence's characters, without the white space around it. `lang` is as for `sentence_breaks`."""
    edges = [0]
    for gap in sentence_breaks(text, lang):
        edges += [gap.start, gap.end]
    edges.append(len(text))
    found = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        piece = text[start:end]
        if piece.strip():
            found.append(Span(end - len(piece.lstrip()), start + len(piece.rstrip())))
    return found


def sentence_breaks(text: str, lang: str | None = None, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """The white space between sentences, for each sentence whose last stop lies in `text[start:end]`.

    A language that is None, or has no file, is given the abbreviations of all the known ones.
    """
    language = LANGUAGES.get(lang or "") or _any_language()
    for match in _POSSIBLE_BREAK.finditer(text, max(start, 0), len(text) if end is None else end):
        if match["wide_gap"] is not None:
            yield Span(*match.span("wide_gap"))
        elif not match["stop"]:
            yield Span(*match.span())
        elif _PARAGRAPH_BREAK.search(match["gap"]) or _ends_sentence(text, match, language):
            yield Span(*match.span("gap"))


def _ends_sentence(text: str, stop: re.Match[str], language: Language) -> bool:
    following = _NEXT_WORD.match(text, stop.end())
    if not following or following["word"][0].islower():
        return False
    if stop["closing"]:
        return stop["stop"] == "." or not _is_reporting_clause(text, stop.end(), language)
    if stop["stop"] != ".":
        return True
    word = _word_before(text, stop.start())
    if following["word"][0].isdigit() and word.lower() in language.number_abbreviations:
        return False
    if not (word.lower() in language.abbreviations or _is_initial(word) or _DOTTED.fullmatch(word)):
        return True
    if word.istitle() and word.lower() in language.titles:
        return False
    # An abbreviation may end a sentence too, and then one full stop serves both: "in the U.S. The firm…".
    if following["opening"]:
        return not following["opening"].startswith(("(", "["))
    before_initial = following["dot"] and _is_initial(following["word"])
    return following["word"].lower() in language.sentence_openers and not before_initial


def _is_reporting_clause(text: str, start: int, language: Language) -> bool:
    """As in: "Why?" Ann Lee asked."""
    clause = _REPORTING_CLAUSE.match(text, start)
    return clause is not None and clause["verb"] in language.speech_verbs


def _word_before(text: str, end: int) -> str:
    backwards = text[max(end - _LONGEST_ABBREVIATION, 0) : end][::-1]
    match = _LAST_WORD.match(backwards)
    return unicodedata.normalize("NFC", match[0][::-1]) if match else ""


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.isupper()


@cache
def _any_language() -> Language:
    known = LANGUAGES.values()
    return Language(
        "",
        "any language",
        speech_verbs=frozenset().union(*(language.speech_verbs for language in known)),
        titles=frozenset().union(*(language.titles for language in known)),
        abbreviations=frozenset().union(*(language.abbreviations for language in known)),
        number_abbreviations=frozenset().union(*(language.number_abbreviations for language in known)),
        sentence_openers=frozenset().union(*(language.sentence_openers for language in known)),
    )


def token_sentence_starts(words: Sequence[str], abbreviations: Collection[str]) -> tuple[int, ...]:
    """The index of each sentence's first token, where no sentence ends at an initial or one of `abbreviations`.

    They are in lower case, without the full stop. It reads no language's file, so a model's result depends only on
    the list that it stores.
    """
    return tuple(start for start in sentence_starts(words) if not _follows_abbreviation(words, start, abbreviations))


def _follows_abbreviation(words: Sequence[str], start: int, abbreviations: Collection[str]) -> bool:
    if start < 2 or words[start - 1] != "." or not words[start][0].isalnum():
        return False
    return _is_initial(words[start - 2]) or words[start - 2].lower() in abbreviations
