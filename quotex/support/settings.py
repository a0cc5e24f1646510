"""The settings file, checked and typed."""

import math
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from quotex.support.errors import QuotexError
from quotex.support.paths import PACKAGE

DEFAULT = PACKAGE / "settings.toml"
TASKS = ("quote", "mention", "attribution")


@dataclass(frozen=True)
class PretrainSettings:
    dimensions: int
    subsampling: float
    min_count: int
    window: int
    negatives: int
    epochs: int
    seed: int


@dataclass(frozen=True)
class WindowSettings:
    quote: int
    mention: int
    attribution_quote: int
    attribution_mention: int
    candidates_before: int
    candidates_after: int
    bigram_min_count: int
    lstm_over_sentence: bool


@dataclass(frozen=True)
class NetworkSettings:
    lstm_units: int
    mention_lstm_units: int
    case_dimensions: int
    tag_dimensions: int
    pretrained: bool
    bigram_feature: bool


@dataclass(frozen=True)
class TaskSettings:
    rate: float
    batch_size: int
    l2: float
    hidden_units: int
    rho: float
    epsilon: float


@dataclass(frozen=True)
class TrainingSettings:
    tasks: list[str]
    mean_loss: bool
    max_rounds: int
    check_every: int
    patience: int


@dataclass(frozen=True)
class Settings:
    pretrain: PretrainSettings
    windows: WindowSettings
    network: NetworkSettings
    quote: TaskSettings
    mention: TaskSettings
    attribution: TaskSettings
    training: TrainingSettings

    @classmethod
    def load(cls, path: Path | None = None) -> "Settings":
        """The settings in a TOML file, or without one the thesis's."""
        path = path or DEFAULT
        try:
            return cls.from_dict(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        except (ValueError, QuotexError) as error:
            raise QuotexError(f"{path}: {error}. Correct it, or restore it from git.") from None

    @classmethod
    def from_dict(cls, content: Mapping[str, Any]) -> "Settings":
        """The settings in a mapping of sections. A missing, unknown or unfit value is an error that names it."""
        sections = _matching(cls, content, "")
        for section, kind in sections.items():
            for name, expected in _matching(kind, content[section], f"{section}.").items():
                value = content[section][name]
                problem = _problem(name, value, expected)
                if problem:
                    raise QuotexError(f"the setting {section}.{name} must be {problem}, not {value!r}")
        return cls(**{section: kind(**content[section]) for section, kind in sections.items()})

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with some values replaced, as in `{"quote.rate": 1.0}`."""
        content = asdict(self)
        for dotted, value in changes.items():
            section, _, name = dotted.partition(".")
            content.setdefault(section, {})[name] = value
        return self.from_dict(content)

    def task(self, name: str) -> TaskSettings:
        """The section of one of TASKS."""
        return {"quote": self.quote, "mention": self.mention, "attribution": self.attribution}[name]


def _matching(kind: Any, content: Any, prefix: str) -> dict[str, Any]:
    """The type of each field of a dataclass, once `content` is known to have just those keys."""
    types = {field.name: field.type for field in fields(kind)}
    given = set(content) if isinstance(content, Mapping) else set()
    unknown = sorted(given - types.keys())
    if unknown:
        raise QuotexError(f"there is no setting {prefix}{unknown[0]}")
    missing = sorted(types.keys() - given)
    if missing:
        raise QuotexError(f"the setting {prefix}{missing[0]} is missing")
    return types


def _problem(name: str, value: Any, expected: Any) -> str | None:
    if name == "tasks":
        fits = isinstance(value, list) and value and all(task in TASKS for task in value)
        return None if fits else f"a list of some of {', '.join(TASKS)}"
    if expected is bool:
        return None if isinstance(value, bool) else "true or false"
    if type(value) not in (int, expected) or not math.isfinite(value):
        return "a whole number" if expected is int else "a number"
    if name == "rho":
        return None if 0 < value < 1 else "between 0 and 1"
    if name in ("seed", "l2", "subsampling"):
        return None if value >= 0 else "0 or more"
    return None if value > 0 else "more than 0"
