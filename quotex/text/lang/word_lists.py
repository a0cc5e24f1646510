"""The word lists that a model was trained with. Its file stores them, so a later edit to a language cannot alter it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from quotex.text.lang.language import Language


@dataclass(frozen=True)
class WordLists:
    """Each field means what it does in `Language`."""

    speech_verbs: frozenset[str] = frozenset()
    pronouns: Mapping[str, str] = field(default_factory=dict, hash=False)
    articles: Mapping[str, str] = field(default_factory=dict, hash=False)
    prepositions: frozenset[str] = frozenset()
    name_links: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    gender_marks: Mapping[str, str] = field(default_factory=dict, hash=False)
    abbreviations: frozenset[str] = frozenset()
    first_person: frozenset[str] = frozenset()
    interview_words: frozenset[str] = frozenset()

    @classmethod
    def of(cls, language: Language) -> "WordLists":
        """A copy of the language's lists as they are today."""
        return cls(**{column.name: _copied(getattr(language, column.name)) for column in fields(cls)})

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "WordLists":
        """The lists that `to_json` wrote. One that was not stored is empty."""
        return cls(**{name: _copied(words) for name, words in stored.items()})

    def to_json(self) -> dict[str, Any]:
        """The lists in sorted order, so that equal ones have the same bytes and the same hash."""
        return {column.name: _sorted(getattr(self, column.name)) for column in fields(self)}


def _copied(words: Any) -> Any:
    return dict(words) if isinstance(words, Mapping) else frozenset(words)


def _sorted(words: Any) -> Any:
    return dict(sorted(words.items())) if isinstance(words, Mapping) else sorted(words)
