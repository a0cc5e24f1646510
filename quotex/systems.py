"""The table of systems that can predict. A system's code is imported only when it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Protocol

from quotex.document import Document
from quotex.support.paths import MODELS

DEFAULT = "joint"
LARGE = "large"
LARGE_FILE = "joint-large.npz"


class Predictor(Protocol):
    @property
    def lang(self) -> str: ...

    def predict(self, document: Document) -> Document: ...


@dataclass(frozen=True)
class System:
    name: str
    languages: tuple[str, ...]  # those that it serves without a model file of the user's
    load: Callable[[str, Path | None], Predictor]  # from a language, and a model file in place of the usual one
    extracts: bool = True  # whether `quotex extract` offers it


def _thesis(lang: str, path: Path | None) -> Predictor:
    from quotex.thesis.model import Model

    return Model.load(path or MODELS / "thesis-folhaquotes.npz")


def _joint(lang: str, path: Path | None) -> Predictor:
    from quotex.joint import encoder
    from quotex.joint.model import Model, shipped_path

    model = Model.load(path or shipped_path(lang)).in_language(lang)
    if model.reads_encoder:
        encoder.pretrained()  # fail, or download, before any text is read
    return model


def _qsample(name: str, lang: str, path: Path | None) -> Predictor:
    from quotex.qsample.model import Detector

    return Detector.load(name, lang, path)


_ROWS = (
    System("thesis", ("pt",), _thesis, extracts=False),
    System("joint", ("pt", "en"), _joint),
    System("qsample-greedy", ("pt", "en"), partial(_qsample, "qsample-greedy")),
    System("qsample-semimarkov", ("pt", "en"), partial(_qsample, "qsample-semimarkov")),
    System("qsample-crf", ("pt", "en"), partial(_qsample, "qsample-crf")),
)
SYSTEMS = {system.name: system for system in _ROWS}


def model_path(given: str | Path) -> Path:
    """The file that a user means. `large` is the shipped large model, unless there is a file of that name."""
    if str(given) == LARGE and not Path(given).is_file():
        return MODELS / LARGE_FILE
    return Path(given).resolve()


def with_name_threshold(predictor: Predictor, threshold: float) -> Predictor:
    """The same predictor, withholding the names under another confidence. One that gives none is unchanged."""
    if not hasattr(predictor, "name_threshold"):
        return predictor
    return replace(predictor, name_threshold=threshold)  # type: ignore[type-var]
