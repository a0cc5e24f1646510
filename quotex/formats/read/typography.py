"""What formatted documents show by position alone, put into characters."""

import re
from collections.abc import Iterable

_SIGNS = "0123456789+-−=()"
_RAISED = str.maketrans(_SIGNS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_ORDINALS = {"o": "º", "a": "ª"}
# Hints on where a line may break, which no reader sees.
_BREAK_HINTS = str.maketrans({"\xad": None, "\u200b": None, "\ufeff": None, "\u2011": "-"})


def raised(text: str) -> str:
    """So that ten cubed does not read as 103. Letters stay as they are, as in 2nd, but for Portuguese ordinals."""
    if set(text.strip()) <= set(_SIGNS):
        return text.translate(_RAISED)
    return _ORDINALS.get(text, text)


def lowered(text: str) -> str:
    return text.translate(_LOWERED) if set(text.strip()) <= set(_SIGNS) else text


def joined(paragraphs: Iterable[str]) -> str:
    """One text, with an empty line between paragraphs."""
    trimmed = (re.sub(r" ?\n ?", "\n", paragraph.translate(_BREAK_HINTS)).strip() for paragraph in paragraphs)
    return "\n\n".join(paragraph for paragraph in trimmed if paragraph)
