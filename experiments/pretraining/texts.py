"""The unlabelled text at hand, as tokens, with the test documents left out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from experiments.runs.data import CONTENT_CORPORA, THESIS_CORPUS
from quotex import corpora
from quotex.corpora import fakebr, macmorpho, sources, treebanks
from quotex.document import Document
from quotex.support.errors import QuotexError
from quotex.text.alignment import tokens_in
from quotex.text.overlap import Overlap

PASSAGE = 500  # tokens: Mac-Morpho marks no articles, so it is kept or left out in passages

Text = tuple[str, Sequence[str]]  # a name, and tokens
Reader = Callable[[Path], Iterator[Text]]


def words_in(text: str, lang: str) -> list[str]:
    """The plain form of each of the text's tokens."""
    return [token.text for token in tokens_in(text, lang)]


def portuguese(text: str) -> list[str]:
    """The words of a Portuguese text."""
    return words_in(text, "pt")


def english(text: str) -> list[str]:
    """The words of an English text."""
    return words_in(text, "en")


def words_of(document: Document, lang: str = "pt") -> Sequence[str]:
    """The words of a document, whether it is raw or tokenised."""
    return document.words or words_in(document.text or "", lang)


def held_out(splits: Sequence[str] = ("test",), also: Sequence[Document] = ()) -> Overlap:
    """The long word runs of the Portuguese corpora's held-out documents, where their text is on this machine."""
    documents = list(also)
    for corpus in (THESIS_CORPUS, CONTENT_CORPORA["pt"]):
        if all(map(sources.find, corpora.get(corpus).sources)):
            documents += corpora.with_text(corpus, corpora.in_split(corpora.labels(corpus), *splits))
    return Overlap(map(words_of, documents))


def mac_morpho_passages(folder: Path) -> Iterator[tuple[str, Sequence[str], Sequence[str]]]:
    """The name, words and tags of each passage outside FolhaQuotes' test documents."""
    origins = [record.origin for record in corpora.in_split(corpora.labels(THESIS_CORPUS), "test")]
    for path in sorted(folder.glob("*.txt")):
        words, tags = macmorpho.read_file(path)
        hidden: set[int] = set()
        for origin in origins:
            if origin and origin.lines and origin.file == path.name:
                hidden.update(range(*origin.lines))
        for is_hidden, run in groupby(range(len(words)), hidden.__contains__):
            if is_hidden:
                continue
            lines = [line for line in run if words[line]]
            for start in range(0, len(lines), PASSAGE):
                part = lines[start : start + PASSAGE]
                yield f"{path.name}:{part[0]}", [words[line] for line in part], [tags[line] for line in part]


def _mac_morpho(folder: Path) -> Iterator[Text]:
    return ((name, words) for name, words, _ in mac_morpho_passages(folder))


def _fakebr(folder: Path) -> Iterator[Text]:
    return ((path.name, portuguese(fakebr.read_article(path))) for path in sorted(folder.glob("*.txt")))


def _machado(folder: Path) -> Iterator[Text]:
    return ((path.name, portuguese(path.read_text(encoding="latin-1"))) for path in sorted(folder.glob("*/*.txt")))


def _floresta(folder: Path) -> Iterator[Text]:
    return ((str(number), words) for number, (words, _) in enumerate(treebanks.floresta_sentences(folder)))


def _polnear(folder: Path) -> Iterator[Text]:
    return ((path.name, english(path.read_text(encoding="utf-8"))) for path in sorted(folder.glob("train/text/*.txt")))


def _reuters(folder: Path) -> Iterator[Text]:
    return ((path.name, english(path.read_text(encoding="latin-1"))) for path in sorted(folder.glob("t*/*")))


def _brown(folder: Path) -> Iterator[Text]:
    for path in sorted(folder.glob("c[a-r][0-9][0-9]")):
        words = [tagged.rpartition("/")[0] for tagged in path.read_text(encoding="ascii").split()]
        yield path.name, english(" ".join(words))


# By language: the reader of each source. PolNeAR's source has the name of its corpus.
READERS: dict[str, dict[str, Reader]] = {
    "pt": {"mac_morpho": _mac_morpho, "fakebr": _fakebr, "machado": _machado, "floresta": _floresta},
    "en": {CONTENT_CORPORA["en"]: _polnear, "reuters": _reuters, "brown": _brown},
}


def user_files(folder: Path) -> list[Path]:
    """The .txt files at any depth below a folder, in order."""
    files = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".txt" and path.is_file())
    if not files:
        raise QuotexError(f"TEXT is {folder}, which holds no .txt file. Give a folder of UTF-8 text files.")
    return files


def user_texts(folder: Path, split: Callable[[str], list[str]] = portuguese) -> Iterator[Text]:
    """The name and words of each of those files. `split` turns a text into words."""
    for path in user_files(folder):
        try:
            yield path.relative_to(folder).as_posix(), split(path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise QuotexError(f"{path} is not UTF-8 text. Convert it, or take it out of TEXT.") from None
