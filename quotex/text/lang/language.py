"""The record that describes a language, and two helpers for writing its lists."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from quotex.text.tokens import Token, plain_tokens


@dataclass(frozen=True, eq=False)
class Language:
    """Every word is in lower case. A gender is "f" or "m", or "" for a word that has none."""

    code: str
    name: str
    tokenise: Callable[[str], list[Token]] = plain_tokens
    speech_verbs: frozenset[str] = frozenset()  # every inflected form
    pronouns: Mapping[str, str] = field(default_factory=dict)  # those that can stand for a speaker, with their gender
    articles: Mapping[str, str] = field(default_factory=dict)  # with their gender
    prepositions: frozenset[str] = frozenset()
    name_links: frozenset[str] = frozenset()  # small words inside a name, as in "Rui da Silva"
    titles: frozenset[str] = frozenset()  # words that stand before a name and are no part of it
    gender_marks: Mapping[str, str] = field(default_factory=dict)  # words that show a gender; never first names
    abbreviations: frozenset[str] = frozenset()  # without the full stop; a name may follow them
    number_abbreviations: frozenset[str] = frozenset()  # those that count only before a number, as in "No. 10"
    sentence_openers: frozenset[str] = frozenset()  # with a capital, they begin a sentence and not a name
    function_words: frozenset[str] = frozenset()  # common words that neighbouring languages mostly lack
    first_person: frozenset[str] = frozenset()  # words by which speakers mean themselves
    interview_words: frozenset[str] = frozenset()  # those that announce an interview


def word_set(listed: str) -> frozenset[str]:
    """The words of a list that is written with spaces between them."""
    return frozenset(listed.split())


def by_gender(feminine: str, masculine: str, neither: str = "") -> dict[str, str]:
    """Each word of three such lists, with its gender."""
    lists = {"f": feminine, "m": masculine, "": neither}
    return {word: gender for gender, listed in lists.items() for word in listed.split()}
