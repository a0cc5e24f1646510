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
    """The text's tokens. Both halves of a contraction keep the offsets of the whole word."""
    tokens = plain_tokens(text)
    result = []
    for index, token in enumerate(tokens):
        word = token.text
        if word.lower() in _CONTRACTIONS and not _inside_name(tokens, index):
            result += _split_contraction(token)
        elif "-" in word:
            result += _split_enclitic(token)
        else:
            result.append(token)
    return result


def _split_contraction(token: Token) -> list[Token]:
    preposition, rest = _CONTRACTIONS[token.text.lower()]
    if token.text[0].isupper():
        preposition = preposition.capitalize()
    return [Token(preposition, token.start, token.end), Token(rest, token.start, token.end)]


def _split_enclitic(token: Token) -> list[Token]:
    match = _ENCLITIC.fullmatch(token.text)
    if not match:
        return [token]
    verb, pronoun = match.groups()
    pronoun_start = token.end - len(pronoun)
    return [Token(verb, token.start, pronoun_start - 1), Token(pronoun, pronoun_start, token.end)]


def _inside_name(tokens: list[Token], index: int) -> bool:
    """The corpus leaves "Banco do Brasil" whole."""
    return (
        0 < index < len(tokens) - 1
        and tokens[index].text in ("do", "da", "dos", "das")
        and tokens[index - 1].text[0].isupper()
        and tokens[index + 1].text[0].isupper()
    )
