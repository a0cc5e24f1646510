"""A text that a user gave, with whatever came with it."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Article:
    id: str | int
    text: str
    extra: dict[str, Any] = field(default_factory=dict)  # the other columns
