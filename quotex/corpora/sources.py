"""Third-party corpora: where each is pinned, its checksum, and where it lies on this machine."""

import hashlib
import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from quotex.support import paths
from quotex.support.errors import QuotexError


@dataclass(frozen=True)
class Archive:
    """A tar file that holds a source's files."""

    address: str
    folder: str  # where those files lie, below the archive's one top folder


@dataclass(frozen=True)
class Source:
    title: str
    folder: str  # below the data folder
    patterns: tuple[str, ...]  # the files that are read, below `folder`; the repository may hold others
    checksum: str  # see `checksum`
    archive: str | None = None  # a tar file whose top folder is the first part of `folder`; None for NLTK's corpora
    by_blob: bool = False  # the checksum lists git's own ids of the files, which is all that is known of them
    mirrors: tuple[Archive, ...] = ()  # other places that have the same files

    def archives(self) -> list[Archive]:
        """Every archive that holds the files, in the order in which to try them."""
        if self.archive is None:
            return []
        _, _, below_top = self.folder.partition("/")
        return [Archive(self.archive, below_top), *self.mirrors]

    def files(self, root: Path) -> list[Path]:
        """The files that the checksum covers, in its order. `root` is a data folder."""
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
    "quotrees": Source(
        "QuoTrees",
        "quotrees",
        ("*-test.txt",),
        "ea6c39978a7282243fd8e8b3e0907c54",
        _github("rafael2reis/quotrees", "22f933f23a559e165e74abcf164a6470b9086f67"),
    ),
    "polnear": Source(
        "PolNeAR",
        "PolNeAR/data",
        tuple(
            f"{split}/{files}" for split in ("train", "dev", "test") for files in ("text/*.txt", "attributions/*.ann")
        ),
        "853bb24370228cfa881331a42d6bd2af",
        _github("networkdynamics/PolNeAR", "c3eee833c035bf7b8c84f55b58c0bf7346cfae76"),
    ),
    "litbank": Source(
        "LitBank",
        "litbank",
        ("quotations/tsv/*.txt", "quotations/tsv/*.ann", "coref/tsv/*.ann"),
        "f40d2f60ce0c0688be6b8dd0aea8b35c",
        _github("dbamman/litbank", "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8"),
    ),
    "bbc": Source(
        "BBC News",
        "BBC-Dataset-News-Classification/dataset/data_files",
        tuple(f"{topic}/*.txt" for topic in ("business", "entertainment", "politics", "sport", "tech")),
        "8406ec66e828b22f62adc703b450ad90",
        _github("suraj-deshmukh/BBC-Dataset-News-Classification", "e337a35e552c65d996343f80e6403afad9367b3c"),
    ),
    "onestop": Source(
        "OneStopEnglish",
        "OneStopEnglishCorpus/Texts-SeparatedByReadingLevel/Adv-Txt",
        ("*.txt",),
        "03843e809432b03cb1032fa100b61b36",
        _github("nishkalavallabhi/OneStopEnglishCorpus", "37f8db3945cd2f3cc0caafe45674147b224349be"),
    ),
    "wikinews": Source(
        "Wikinews",
        "wikinews/data",
        ("wikinews_2019.csv", "wikinews_2020.csv"),
        "68e59983b24f129dcaa4f84dd802f5c6",
        _github("vanatteveldt/wikinews", "347254178bf343f3801aac1d03c41cc09c35decb"),
    ),
    "news-pt-br": Source(
        "Brazilian news by topic",
        "Dataset-news-articles-pt-br",
        tuple(
            f"{topic}/*.txt" for topic in ("ciencia e tecnologia", "economia", "entretenimento", "esportes", "politica")
        ),
        "122cd49969282577e2de6bb50c12e8b0",
        _github("mauricio-seiji/Dataset-news-articles-pt-br", "f84986779c20b0413c458ed7aa392e90a5f95c7b"),
    ),
    "reuters": Source(
        "Reuters-21578", "nltk_data/corpora/reuters", ("training/*", "test/*"), "eb3a44af304302e32ad5e9a4d4e50c9d"
    ),
    "brown": Source("Brown", "nltk_data/corpora/brown", ("c[a-r][0-9][0-9]",), "327a3e937c164d51f6357cba12359d34"),
    "wordnet": Source(
        "WordNet", "nltk_data/corpora/wordnet", ("data.*", "index.*"), "42e9b1459034cf812c72a1303ca4583f"
    ),
    "verbnet": Source("VerbNet", "nltk_data/corpora/verbnet", ("*.xml",), "3c6735f0595d58bb1af7d4928c66c640"),
    "omw": Source(
        "Open Multilingual Wordnet", "nltk_data/corpora/omw-1.4", ("por/*.tab",), "e3b515d4abf8c3e21e662772a64e00e0"
    ),
    "globoquotes": Source(
        "GloboQuotes",
        "qextractor/GloboQuotes",
        ("corpus-globocom-cv.txt", "corpus-globocom-test.txt"),
        "5d23b323352dce510e2fc7abebc80f65059d45fb 1aaf1945ab5fa426486aa20af203f662b1e82837",
        _github("rafael2reis/qextractor", "ddbdca3f0c836abb6b7bb2754298fd15b2606768"),
        by_blob=True,
        mirrors=(
            Archive(_github("rafael2reis/iquotesx", "901ac2c21324f0fd5d78bc14212b5ff5b4196cf3"), "qextractor/data"),
        ),
    ),
}


def roots() -> list[Path]:
    """The user's folder of corpora, which may be read-only, and then our own downloads."""
    given = os.environ.get("QUOTEX_DATA")
    if given and not Path(given).is_dir():
        raise QuotexError(f"QUOTEX_DATA is {given}, which is not a folder. Correct it, or unset it to download.")
    downloads = paths.build() / "data"
    return [Path(given).resolve(), downloads] if given else [downloads]


def find(name: str) -> Path | None:
    """The verified folder of a source, if it is on this machine."""
    source = SOURCES[name]
    placings = [source]
    if source.by_blob:
        # A user who has only one corpus of a repository may have left out the repository's own folder.
        placings.append(replace(source, folder=Path(source.folder).name))
    for root in roots():
        for placed in placings:
            if (root / placed.folder).is_dir():
                verify(placed, root)
                return root / placed.folder
    return None


def locate(name: str) -> Path:
    """The verified folder of a source. It is an error if this machine has none."""
    folder = find(name)
    if folder:
        return folder
    source = SOURCES[name]
    raise QuotexError(
        f"{source.title} is not on this machine. Run `make data`, or set QUOTEX_DATA to a folder that holds "
        f"{source.folder}."
    )


@cache
def verify(source: Source, root: Path) -> None:
    """Refuse a folder whose files are not the pinned ones."""
    found = checksum(source, root)
    if found != source.checksum:
        raise QuotexError(
            f"{source.title} in {root / source.folder} has the checksum {found}, not {source.checksum}: its files "
            "differ from the pinned ones. Replace that folder, or remove it and run `make data`."
        )


def checksum(source: Source, root: Path) -> str:
    """A hash of the files' names and contents, so that it holds whichever way they came."""
    if source.by_blob:
        contents = [path.read_bytes() for path in source.files(root)]
        return " ".join(hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest() for data in contents)
    digest = hashlib.sha256()
    for path in source.files(root):
        digest.update(path.relative_to(root / source.folder).as_posix().encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]
