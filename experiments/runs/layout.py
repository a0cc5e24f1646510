"""Where the steps keep their files. `build/` mirrors the published folders, so publishing is a copy."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.runs.records import Job
from quotex.corpora import language
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json


def published() -> Path:
    return paths.checkout() / "results"


def fresh() -> Path:
    return paths.build() / "results"


def fresh_models() -> Path:
    return paths.build() / "models"


def model_name(job: Job) -> Path:
    """Below `fresh_models()`."""
    return Path(f"{job.system}-{job.corpus}-seed{job.seed}.npz")


def checkpoint(key: str) -> Path:
    return paths.build() / "checkpoints" / f"{key}.npz"


def as_bytes(save: Callable[[Path], None]) -> bytes:
    with TemporaryDirectory() as folder:
        save(Path(folder, "file"))
        return Path(folder, "file").read_bytes()


def fresh_vectors(corpus: str) -> Path:
    """Vectors are by language, except where a corpus has test documents that the shared ones know nothing of."""
    name = corpus if corpus in ("sample", "globoquotes") else language(corpus)
    return paths.build() / "embeddings" / f"{name}.bin"


def vectors(corpus: str) -> Path:
    """The vectors of `make pretrain` if it has run, and otherwise the published ones."""
    made = fresh_vectors(corpus)
    return made if made.exists() else paths.checkout() / "embeddings" / f"{language(corpus)}.bin"


def is_current(record: Path, kind: str, key: str) -> bool:
    """Whether a step's record exists, and was made from the inputs that `key` hashes."""
    try:
        return read_json(record, kind, "").get("key") == key
    except QuotexError:
        return False
