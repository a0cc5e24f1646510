"""Read a grid file, which lists the values of settings to cross-validate (§5.1)."""

import itertools
import tomllib
from pathlib import Path
from typing import Any

from quotex.support.errors import QuotexError

Point = dict[str, Any]  # a value for each of some settings, as `Settings.changed` takes them
_EXAMPLE = 'a TOML file with lines such as "quote.rate" = [0.1, 1.0]'


def points(path: Path) -> list[Point]:
    """Every combination of the values that the file lists."""
    try:
        listed = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise QuotexError(f"{path}: {error}. It should be {_EXAMPLE}.") from None
    axes = _dotted(listed)
    if not axes or not all(isinstance(values, list) and values for values in axes.values()):
        raise QuotexError(f"{path} must give each setting a list of values. It should be {_EXAMPLE}.")
    choices = [[_choice(path, key, value) for value in values] for key, values in axes.items()]
    return [{name: value for part in parts for name, value in part.items()} for parts in itertools.product(*choices)]


def _dotted(listed: dict[str, Any]) -> dict[str, Any]:
    """With or without the quotation marks around a key, TOML means the same here."""
    axes: dict[str, Any] = {}
    for key, value in listed.items():
        if isinstance(value, dict):
            axes |= {f"{key}.{name}": part for name, part in value.items()}
        else:
            axes[key] = value
    return axes


def _choice(path: Path, key: str, value: Any) -> Point:
    """A key may name several settings, with commas between them. Each of its values then has a part for each."""
    names = [name.strip() for name in key.split(",")]
    if len(names) == 1:
        return {key: value}
    if not isinstance(value, list) or len(value) != len(names):
        raise QuotexError(f'{path}: each value of "{key}" must be a list of {len(names)}, and {value!r} is not.')
    return dict(zip(names, value, strict=True))
