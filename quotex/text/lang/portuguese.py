"""Tokenise Portuguese as Mac-Morpho does: contractions and enclitic pronouns are split."""

import re

from quotex.text.tokens import Token, plain_tokens

_ENDINGS = ("o", "a", "os", "as")
_DEMONSTRATIVES = [
    *(stem + ending for stem in ("est", "ess", "aquel", "el") for ending in ("e", "a", "es", "as")),
    *("isto", "isso", "aquilo"),
]
_CONTRACTIONS = {
    **{"d" + word: ("de", word) for word in (*_ENDINGS, *_DEMONSTRATIVES, "aqui", "ali", "aí", "um", "uma")},
    **{"n" + word: ("em", word) for word in (*_ENDINGS, *_DEMONSTRATIVES, "um", "uma", "uns", "umas")},
    **{"pel" + word: ("por", word) for word in _ENDINGS},
    **{"à" + word[1:]: ("a", word) for word in (*_ENDINGS, *_DEMONSTRATIVES) if word.startswith("a")},
    "ao": ("a", "o"),
    "aos": ("a", "os"),
}
_ENCLITIC = re.compile(r"(\w+)-(se|me|te|nos|lhes?|[ln]?[oa]s?)", re.IGNORECASE)


def treebank_tokens(text: str) -> list[Token]:
    """Both halves of a contraction keep the offsets of the whole word."""
    tokens = plain_tokens(text)
    result = []
    for index, token in enumerate(tokens):
        if (halves := _CONTRACTIONS.get(token.text.lower())) and not _inside_name(tokens, index):
            preposition = halves[0].capitalize() if token.text[0].isupper() else halves[0]
            result += [Token(preposition, token.start, token.end), Token(halves[1], token.start, token.end)]
        elif "-" in token.text and (enclitic := _ENCLITIC.fullmatch(token.text)):
            pronoun_start = token.end - len(enclitic[2])
            result += [Token(enclitic[1], token.start, pronoun_start - 1), Token(enclitic[2], pronoun_start, token.end)]
        else:
            result.append(token)
    return result


def _inside_name(tokens: list[Token], index: int) -> bool:
    """The corpus leaves "Banco do Brasil" whole."""
    return (
        0 < index < len(tokens) - 1
        and tokens[index].text in ("do", "da", "dos", "das")
        and tokens[index - 1].text[0].isupper()
        and tokens[index + 1].text[0].isupper()
    )
