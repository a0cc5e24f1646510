"""Pair quotation marks, in text where they may be straight, nested, lost or not quotation marks at all."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from quotex.text.mending import MendedToken, as_read
from quotex.text.tokens import Token

_OPENING_SHAPES = frozenset(["“", "„", "«", "``", "‘‘", "‘", "`", "‹", "\x93", "\x91"])
_CLOSING_SHAPES = frozenset(["”", "»", "’’", "’", "›", "\x94", "\x92"])
_BEFORE_OPENING = "([{—–-\"“'‘"
_AFTER_CLOSING = ".,;:!?)]}—–-\"”'’"
_LONGEST = 500  # tokens; a mark further away than this belongs to something else
_GUILLEMET = re.compile(
    r"""(?P<forward> (?<![^\s\ufeff]) [»›]++ (?!\S) )                                # touching nothing
    | (?P<back> (?<![^\n\r\ufeff]) [«‹]{1,2} (?=(?:[ ]\w++){1,2} [ ]*+ [\r\n]) )    # before a line's only word or two
    | [«‹»›]""",
    re.VERBOSE,
)


class Pair(NamedTuple):
    """The indices of two mark tokens. One that was never found is None."""

    opening: int | None
    closing: int | None


def pairs(text: str, tokens: Sequence[Token], mark: str) -> Iterator[Pair]:
    """The pairs of the tokens whose plain form is `mark`, which is " or '."""
    text, tokens = as_read(text, tokens)
    places = [at for at, token in enumerate(tokens) if token.text == mark]
    sides = [_side(text, tokens[at]) for at in places]
    waiting: list[int] = []
    for number, (at, side) in enumerate(zip(places, sides, strict=True)):
        opens = not waiting if side is None else side
        # A mark that opens in a later paragraph reopens, or shows that the earlier one was never closed.
        if waiting and (at - waiting[-1] > _LONGEST or (opens and _new_paragraph(text, tokens[waiting[-1] : at + 1]))):
            yield from (Pair(lost, None) for lost in waiting)
            waiting = []
            opens = side is not False
        if opens:
            waiting.append(at)
        elif mark == "'" and tokens[at - 1].text.endswith("s") and sides[number + 1 : number + 2] == [False]:
            continue  # the players' wages
        elif not waiting and text[tokens[at].start - 1 : tokens[at].start].isdigit():
            continue  # inches, or minutes
        else:
            yield Pair(waiting.pop() if waiting else None, at)
    yield from (Pair(lost, None) for lost in waiting)


def without_arrows(text: str, tokens: list[Token]) -> list[Token]:
    """The tokens, but for the guillemets that web pages use as bullets and arrows: "» Leia também", "« Voltar"."""
    text, read = as_read(text, tokens)
    if not any(mark in text for mark in "«‹»›"):
        return tokens
    arrows: set[int] = set()
    is_open = False
    for match in _GUILLEMET.finditer(text):
        if match["back"] or (match["forward"] and not is_open):
            arrows.update(range(*match.span()))
        else:
            is_open = match[0] in "«‹"
    if not arrows:
        return tokens
    return [token for token, twin in zip(tokens, read, strict=True) if twin.start not in arrows]


def _side(text: str, token: Token) -> bool | None:
    """Whether a mark opens: by what touches it, or failing that by its shape."""
    before = text[token.start - 1 : token.start].strip()
    after = text[token.end : token.end + 1].strip()
    free_before = before in _BEFORE_OPENING
    free_after = after in _AFTER_CLOSING
    if free_before != free_after:
        return free_before
    shape = text[token.start : token.end]
    if shape in _OPENING_SHAPES or shape in _CLOSING_SHAPES:
        return shape in _OPENING_SHAPES
    if bool(before) == bool(after):
        return None
    return not before


def _new_paragraph(text: str, tokens: Sequence[Token]) -> bool:
    return any(breaks_paragraph(text, before, after) for before, after in pairwise(tokens))


def breaks_paragraph(text: str, before: Token, after: Token) -> bool:
    """Whether a blank line, or a line end after a sentence, parts two tokens. Any other may be mere wrapping."""
    gap = text[before.end : after.start]
    if len(gap) < 2 and gap in " ":
        return False
    if isinstance(before, MendedToken) and isinstance(after, MendedToken):
        gap = before.mended_text[before.twin.end : after.twin.start]
    line_ends = len(f"{gap}.".splitlines()) - 1
    return line_ends > 1 or (line_ends == 1 and before.text[-1] in '.?!:"' and not after.text[0].islower())
