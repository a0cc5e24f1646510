"""A job, and the record that it leaves: per-document counts, from which every published score is derived."""

import platform
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from quotex.document import Document
from quotex.scoring import Counts
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.settings import Settings
from quotex.support.storage import read_json

RECORD = "run.json"
LONG_DEV = "long dev"  # in a record, the counts on the long articles' development split


@dataclass(frozen=True)
class Job:
    corpus: str
    system: str
    seed: int = 0
    fold: int | None = None
    variant: str | None = None  # an ablation or a grid point, which never sees the test split
    changes: Mapping[str, Any] = field(default_factory=dict)
    settings_file: Path | None = None
    device: str = "cpu"

    @property
    def folder(self) -> Path:
        """Where its record and predictions lie, below `results/`."""
        parts = []
        if self.variant:
            parts.append(self.variant)
        if self.fold is not None:
            parts.append(f"fold{self.fold}")
        return Path(self.corpus, self.system, "-".join(parts) or f"seed{self.seed}")

    @property
    def is_final(self) -> bool:
        """Whether it is scored on the test split."""
        return self.fold is None and self.variant is None

    @property
    def settings(self) -> Settings:
        """The thesis system's settings, with the job's changes."""
        return Settings.load(self.settings_file).changed(self.changes)


@dataclass(frozen=True)
class Outcome:
    """What a job made. Paths are below `build/`, so that it can travel from a worker on another machine."""

    records: dict[Path, dict[str, Any]]
    predictions: dict[Path, list[Document]] = field(default_factory=dict)
    models: dict[Path, bytes] = field(default_factory=dict)


def by_document(documents: Sequence[Document], rows: Iterable[Mapping[str, Counts]]) -> dict[str, Any]:
    """The stored form of each document's counts."""
    counts: dict[str, list[list[int]]] = {}
    for row in rows:
        for name, found in row.items():
            counts.setdefault(name, []).append([int(found.tp), int(found.fp), int(found.fn)])
    return {"documents": [document.id for document in documents], "counts": counts}


class Run:
    """A stored record. Whatever it lacks is an error that names it, never a hole in a table."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / RECORD
        self.content = read_json(self.path, "run record", "Restore it from git, or run `make experiments publish`.")

    def get(self, *keys: str) -> Any:
        """The value under a path of keys."""
        found: Any = self.content
        for key in keys:
            if not isinstance(found, dict) or key not in found:
                raise QuotexError(f"The run record {self.path} lacks {' / '.join(keys)}. Restore it from git.")
            found = found[key]
        return found

    def rows(self, split: str, measure: str) -> np.ndarray:
        """(documents, 3): true positives, false positives and false negatives."""
        rows = self.get(split, "counts", measure)
        if len(rows) != len(self.get(split, "documents")) or not all(_is_row(row) for row in rows):
            raise QuotexError(f"The run record {self.path} has damaged counts for {measure}. Restore it from git.")
        return np.array(rows).reshape(-1, 3)

    def counts(self, split: str, measure: str) -> Counts:
        """One measure's counts, summed over a split's documents."""
        return Counts(*self.rows(split, measure).sum(axis=0).tolist())


def _is_row(row: Any) -> bool:
    return isinstance(row, list) and len(row) == 3 and all(isinstance(count, int) and count >= 0 for count in row)


def provenance() -> dict[str, str]:
    """The commit and the machine, for a record."""
    commit = "unknown"
    if (paths.checkout() / ".git").exists():
        command = ["git", "-C", str(paths.checkout()), "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
        commit = subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return {"commit": commit, "machine": processor()}


def processor() -> str:
    """The processor's name and Python's version."""
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return f"{named[1] if named else platform.processor()} ({platform.machine()}), Python {platform.python_version()}"
