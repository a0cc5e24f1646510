"""Where the steps keep their files. `build/` mirrors the published folders, so publishing is a copy."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments.runs.data import stands_alone
from experiments.runs.records import Job
from quotex.corpora import language
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json


def published() -> Path:
    """The folder of committed results."""
    return paths.checkout() / "results"


def fresh() -> Path:
    """The folder of results that were made here."""
    return paths.build() / "results"


def fresh_models() -> Path:
    """The folder of models that were trained here."""
    return paths.build() / "models"


def model_name(job: Job) -> Path:
    """The job's model file, below `fresh_models()`."""
    return Path(f"{job.system}-{job.corpus}-seed{job.seed}.npz")


def checkpoint(key: str) -> Path:
    """The file from which the job with this key goes on after an interruption."""
    return paths.build() / "checkpoints" / f"{key}.npz"


def as_bytes(save: Callable[[Path], None]) -> bytes:
    """The bytes that `save` writes to the path that it is given."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        save(path)
        return path.read_bytes()


def fresh_vectors(corpus: str) -> Path:
    """The file that `make pretrain` writes: one a language, or the corpus's own if it stands alone."""
    name = corpus if stands_alone(corpus) else language(corpus)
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
