"""Third-party corpora: where each is pinned, its checksum, and where it lies on this machine."""

import hashlib
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quotex import paths
from quotex.errors import QuotexError


@dataclass(frozen=True)
class Source:
    title: str
    folder: str  # below the data folder
    patterns: tuple[str, ...]  # the files that are read, below `folder`
    checksum: str  # see `checksum`
    archive: str | None = None  # a tar file whose top folder is the first part of `folder`; None for NLTK's corpora

    def files(self, root: Path) -> list[Path]:
        found = {path for pattern in self.patterns for path in (root / self.folder).glob(pattern) if path.is_file()}
        return sorted(found, key=Path.as_posix)


def _github(repository: str, commit: str) -> str:
    return f"https://github.com/{repository}/archive/{commit}.tar.gz"


SOURCES = {
    "mac_morpho": Source("Mac-Morpho", "nltk_data/corpora/mac_morpho", ("*.txt",), "1502af0e50789db7a46150968aa6d6f2"),
    "machado": Source(
        "Machado de Assis", "nltk_data/corpora/machado", ("*/*.txt",), "967e3bff381e172d485915ebe05ad21a"
    ),
    "floresta": Source("Floresta", "nltk_data/corpora/floresta", ("*.ptb",), "fa06862645e51f1b169c199ec3996523"),
    "fakebr": Source(
        "Fake.br",
        "Fake.br-Corpus/full_texts/true",
        ("*.txt",),
        "9dbedf347589a00c98f8a99cf5511a2c",
        _github("roneysco/Fake.br-Corpus", "780f5516c4ae070761632d98ac3368f3ded09d35"),
    ),
    "uner": Source(
        "UNER Portuguese-Bosque",
        "UNER_Portuguese-Bosque",
        ("*.iob2",),
        "fb6e11c10008ff0f53ee0eae9e090158",
        _github("UniversalNER/UNER_Portuguese-Bosque", "f2c2ad67aed900385fbe5d655af41f439c9b3333"),
    ),
}


def roots() -> list[Path]:
    """The user's folder of corpora, which may be read-only, and then our own downloads."""
    given = os.environ.get("QUOTEX_DATA")
    if given and not Path(given).is_dir():
        raise QuotexError(f"QUOTEX_DATA is {given}, which is not a folder. Correct it, or unset it to download.")
    return [*([Path(given).resolve()] if given else []), paths.build() / "data"]


def find(name: str) -> Path | None:
    """The verified folder of a source, if it is on this machine."""
    source = SOURCES[name]
    for root in roots():
        if (root / source.folder).is_dir():
            verify(source, root)
            return root / source.folder
    return None


def locate(name: str) -> Path:
    if folder := find(name):
        return folder
    source = SOURCES[name]
    raise QuotexError(
        f"{source.title} is not on this machine. Run `make data`, or set QUOTEX_DATA to a folder that holds "
        f"{source.folder}."
    )


@cache
def verify(source: Source, root: Path) -> None:
    if (found := checksum(source, root)) != source.checksum:
        raise QuotexError(
            f"{source.title} in {root / source.folder} has the checksum {found}, not {source.checksum}: its files "
            "differ from the pinned ones. Replace that folder, or remove it and run `make data`."
        )


def checksum(source: Source, root: Path) -> str:
    """A hash of the files' names and contents, so that it holds whichever way they came."""
    digest = hashlib.sha256()
    for path in source.files(root):
        digest.update(path.relative_to(root / source.folder).as_posix().encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]
