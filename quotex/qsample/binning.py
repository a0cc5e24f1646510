"""The supplement's binnings and its shape feature."""

import re
from bisect import bisect_right
from functools import cache, lru_cache

_STACKED = (1, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100)
_INTERVALS = (0, 5, 10, 20, 40, 60, 80, 100)


@cache
def stacked(value: int) -> list[str]:
    """Upwards and downwards."""
    return [f">={edge}" for edge in _STACKED if value >= edge] + [f"<={edge}" for edge in _STACKED if value <= edge]


def interval(value: float) -> str:
    """Named for its lower boundary."""
    return f"{_INTERVALS[bisect_right(_INTERVALS, value) - 1]}+"


@lru_cache(maxsize=1 << 16)
def shape(word: str) -> str:
    """X, x and 0 for capitals, small letters and digits. A run of more than three becomes three."""
    replaced = "".join("X" if c.isupper() else "x" if c.islower() else "0" if c.isdigit() else c for c in word)
    return re.sub(r"(.)\1{3,}", r"\1\1\1", replaced)
