"""The first release's names for its word lists, which are frozen. A language's own file has the lists to edit."""

from quotex.text.lang.guessing import mismatch
from quotex.text.lang.released import RELEASED

SPEECH_VERBS = RELEASED.speech_verbs
PRONOUNS = RELEASED.pronouns
ARTICLES = RELEASED.articles
PREPOSITIONS = RELEASED.prepositions
NAME_LINKS = RELEASED.name_links
TITLES = RELEASED.titles


def is_plainly_not(text: str, lang: str) -> bool:
    """Whether the text, or a long stretch of it, is in another language."""
    return mismatch(text, lang) is not None
