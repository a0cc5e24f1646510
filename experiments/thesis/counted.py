"""The files of further counts that lie beside a run's test predictions, so that the tables need no corpus."""

from pathlib import Path
from typing import Any

from experiments.runs.records import Run
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, read_json

FILE = "breakdown.json"
FORMAT = "breakdown"
FIT_FILE = "fit.json"
FIT_FORMAT = "training fit"
PREDICTIONS = ("test.jsonl", "test-gold-mentions.jsonl")
_DEFINITIONS = 1  # raise it when a kind or a count changes its meaning
_REMEDY = "Run `make breakdown publish`."


def has_predictions(folder: Path) -> bool:
    """Whether a run's folder holds what a breakdown is counted from."""
    return all((folder / name).exists() for name in PREDICTIONS)


def key(folder: Path) -> str:
    """A hash of the predictions in a run's folder, and of the definitions."""
    return fingerprint([_DEFINITIONS, *(fingerprint((folder / name).read_bytes()) for name in PREDICTIONS)])


def read(path: Path, kind: str) -> dict[str, Any]:
    """The content of one of these files, once it is known to belong to the predictions beside it."""
    content = read_json(path, kind, _REMEDY)
    if not has_predictions(path.parent) or content.get("key") != key(path.parent):
        raise QuotexError(f"{path} was not counted from the predictions beside it. {_REMEDY}")
    return content


class CountedRun(Run):
    """A run whose test counts include those of its breakdown, under names such as "pairs: fragments"."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.get("test", "counts").update(read(folder / FILE, FORMAT).get("counts", {}))
