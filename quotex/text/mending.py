"""Read HTML entities, and UTF-8 that was taken for Windows-1252 or Latin-1, as the characters that they stand for.

The text itself is never changed: tokens keep its offsets.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from quotex.text.tokens import Token

# What each byte from 0x80 up looks like in either encoding.
_BYTES = {chr(byte): byte for byte in range(0x80, 0x100)} | {
    character: byte for byte in range(0x80, 0xA0) for character in bytes([byte]).decode("cp1252", "ignore")
}
_TRAIL = "[" + "".join(character for character, byte in _BYTES.items() if byte < 0xC0) + "]"
_DAMAGE = re.compile(
    rf"""(?=[&ÂÃÄÅâïð]) (?:
      (?P<entity> &(?:amp;){{0,3}} (?:\#[0-9]{{1,7}} | \#[xX][0-9a-fA-F]{{1,6}} | [A-Za-z][A-Za-z0-9]{{1,30}}) ; )
    | (?P<doubtful> Ã[”’»›…–—®™\xa0] | [ÄÅ]{_TRAIL} | (?<!\w)Ã[ ] | Â[ ] )  # sound text has these too: “AMANHÃ”
    | (?P<misread> [ÂÃ]{_TRAIL} | â[€‚„ˆ\x80\x82\x84\x88]{_TRAIL} | â[€\x80]["\ufffd]? | ï»¿ | ð[Ÿ\x9f]{_TRAIL}{{2}} )
    )""",
    re.VERBOSE,
)
_FIRST_CHARACTERS = "&ÂÃâïð"
# Sequences whose last byte did not survive: it has no character in Windows-1252, or a program made it plainer.
_CUT_SHORT = {
    **dict.fromkeys(["â€", "â\x80", "â€\ufffd", "â\x80\ufffd"], "”"),
    **dict.fromkeys(['â€"', 'â\x80"'], "—"),
    "Ã ": "à",
    "Â ": " ",
}


class MendedToken(Token):
    """A token of a damaged text. It knows the mended text too, and its own place there."""

    mended_text: str
    twin: Token


class _Repair(NamedTuple):
    start: int
    end: int
    character: str


def mended(text: str) -> str:
    """The text as it was meant to be read. Its offsets differ from the original's."""
    repairs = _repairs(text)
    return _applied(text, repairs)[0] if repairs else text


def mended_tokens(text: str, tokenise: Callable[[str], list[Token]]) -> list[Token]:
    """The tokens that `tokenise` finds in the mended text, each with its offsets in `text`."""
    repairs = _repairs(text)
    if not repairs:
        return tokenise(text)
    mended_text, offsets = _applied(text, repairs)
    return [placed(twin, mended_text, offsets[twin.start], offsets[twin.end]) for twin in tokenise(mended_text)]


def placed(twin: Token, mended_text: str, start: int, end: int) -> Token:
    """A token of the mended text, moved to where it lies in the damaged one."""
    token = MendedToken(twin.text, start, end)
    token.mended_text = mended_text
    token.twin = twin
    return token


def as_read(text: str, tokens: Sequence[Token]) -> tuple[str, Sequence[Token]]:
    """The text and tokens in which to look at what surrounds a token: the mended ones, if these tokens were mended."""
    if not tokens or not isinstance(tokens[0], MendedToken):
        return text, tokens
    return tokens[0].mended_text, [token.twin for token in tokens if isinstance(token, MendedToken)]


def _repairs(text: str) -> list[_Repair]:
    if not any(character in text for character in _FIRST_CHARACTERS):
        return []
    matches = list(_DAMAGE.finditer(text))
    if not any(match["misread"] for match in matches):
        matches = [match for match in matches if not match["doubtful"]]
    return [repair for match in matches for repair in _repair(match)]


def _repair(match: re.Match[str]) -> Iterator[_Repair]:
    written = match[0]
    character = _unescaped(written) if match["entity"] else _decoded(written)
    if len(character) == 1:
        yield _Repair(match.start(), match.end(), character)
    elif written.startswith("&amp;"):  # what follows it is no entity
        yield _Repair(match.start(), match.start() + len("&amp;"), "&")


def _unescaped(entity: str) -> str:
    name = entity[1:-1].rpartition(";")[2]
    return html.unescape(f"&{name};")


def _decoded(misread: str) -> str:
    return _CUT_SHORT.get(misread) or bytes(_BYTES[character] for character in misread).decode(errors="ignore")


def _applied(text: str, repairs: Sequence[_Repair]) -> tuple[str, list[int]]:
    """The mended text, and the offset in `text` of each of its characters and of its end."""
    pieces = []
    offsets: list[int] = []
    done = 0
    for repair in repairs:
        pieces += [text[done : repair.start], repair.character]
        offsets += range(done, repair.start + 1)
        done = repair.end
    pieces.append(text[done:])
    offsets += range(done, len(text) + 1)
    return "".join(pieces), offsets
