"""The supplement's binnings and its shape feature."""

import re
from bisect import bisect_right
from functools import cache, lru_cache

_STACKED = (1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100)
_INTERVALS = (0, 5, 10, 20, 40, 60, 80, 100)


@cache
def stacked(value: int) -> list[str]:
    """Every boundary that the value is at or above, and every one that it is at or below."""
    return [f">={edge}" for edge in _STACKED if value >= edge] + [f"<={edge}" for edge in _STACKED if value <= edge]


def interval(value: float) -> str:
    """The bin that holds the value, named for its lower boundary."""
    return f"{_INTERVALS[bisect_right(_INTERVALS, value) - 1]}+"


@lru_cache(maxsize=1 << 16)
def shape(word: str) -> str:
    """X, x and 0 for capitals, small letters and digits. A run of more than three becomes three."""
    replaced = "".join(map(_character_class, word))
    return re.sub(r"(.)\1{3,}", r"\1\1\1", replaced)


def _character_class(character: str) -> str:
    if character.isupper():
        return "X"
    if character.islower():
        return "x"
    return "0" if character.isdigit() else character
