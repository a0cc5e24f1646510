"""What differs between languages: one file for each, and one row here."""

from quotex.text.lang.english import ENGLISH
from quotex.text.lang.language import Language
from quotex.text.lang.portuguese import PORTUGUESE
from quotex.text.lang.released import RELEASED
from quotex.text.lang.word_lists import WordLists

__all__ = ["LANGUAGES", "RELEASED", "Language", "WordLists", "get"]

_ROWS = (
    PORTUGUESE,
    ENGLISH,
)
LANGUAGES = {language.code: language for language in _ROWS}


def get(code: str) -> Language:
    """The language with this code. One that has no file is split at spaces and punctuation, and has empty lists."""
    return LANGUAGES.get(code) or Language(code, code)
