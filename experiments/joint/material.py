"""The labelled documents that the joint models learn from, and those on which their epochs are chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from quotex import corpora
from quotex.corpora.records import read_records, to_line
from quotex.document import Document
from quotex.joint.train import markup
from quotex.support.storage import fingerprint

NAMED = {corpus.language: corpus.name for corpus in corpora.CORPORA.values() if corpus.has_names}
ADDED_SOURCES = {"pt": ("floresta",)}  # of the added articles, besides those of the corpus that they join
LONG = "long articles"  # their name among the development documents
_INVENTED_REPEATS = 2  # it is a small share of the text, and the only one with some layouts


@dataclass(frozen=True)
class Material:
    training: list[Document]
    development: dict[str, list[Document]]  # by corpus
    complete: set[str]  # the ids of the documents in which every name is labelled


@cache
def families() -> dict[str, tuple[str, ...]]:
    """Each family's corpora, by the name of the one that heads it and comes first."""
    members: dict[str, list[str]] = {}
    for corpus in corpora.CORPORA.values():
        members.setdefault(corpus.family, []).append(corpus.name)
    return {head: (head, *(name for name in names if name != head)) for head, names in members.items()}


def of_family(members: Sequence[str]) -> Material:
    """The corpora that follow our rules, and where one has every name, the added articles and invented text too."""
    loaded = {name: corpora.load(name) for name in members if corpora.get(name).own_rules}
    training = [document for own in loaded.values() for document in corpora.in_split(own, "train", "damaged")]
    development = {name: corpora.in_split(own, "dev") for name, own in loaded.items()}
    complete = set()
    if members[0] in NAMED.values():
        lang = corpora.language(members[0])
        invented = markup.documents(lang)
        more = added(lang)
        training += more + corpora.in_split(invented, "train") * _INVENTED_REPEATS
        development["invented"] = corpora.in_split(invented, "dev")
        complete = {document.id for document in (*loaded[members[0]], *more, *invented)}
    return Material(training, development, complete)


def added_path(lang: str) -> Path:
    """The labels of further articles, of the kinds that NewsQuotes has too few of. They are model-labelled too."""
    return Path(__file__).with_name(f"added-{lang}.jsonl.gz")


def added(lang: str) -> list[Document]:
    """Those articles, with their text. All are for training."""
    return corpora.with_text(NAMED[lang], read_records(added_path(lang)))


def long_path(lang: str) -> Path:
    """The labels of long articles, which NewsQuotes leaves out. They are model-labelled, and all Portuguese."""
    return Path(__file__).with_name(f"long-{lang}.jsonl.gz")


def long_articles(lang: str) -> list[Document]:
    """Those articles, with their text. Some are for training, and some are `dev`."""
    path = long_path(lang)
    return corpora.with_text(NAMED[lang], read_records(path)) if path.exists() else []


def with_long_articles(own: Material, lang: str) -> Material:
    """A small model's material. The more people an article names, the less sure a name is, and `dev` must show that."""
    articles = long_articles(lang)
    if not articles:
        return own
    return Material(
        training=own.training + corpora.in_split(articles, "train"),
        development=own.development | {LONG: corpora.in_split(articles, "dev")},
        complete=own.complete | {document.id for document in articles},
    )


def invented_hash(lang: str) -> str:
    """The hash of a language's invented text and its labels."""
    return fingerprint([to_line(document) for document in markup.documents(lang)])


def development_scores(
    development: Mapping[str, Sequence[Document]], predict: Callable[[Document], Document]
) -> dict[str, float]:
    """The scores whose mean chooses the epoch: named F1 on each corpus that has names, and pair F1 on the others."""
    from quotex.joint.train import pipeline
    from quotex.scoring import same_span

    scores: dict[str, float] = {}
    for corpus, documents in development.items():
        pairs = [(gold, predict(gold)) for gold in documents]
        scores |= {f"{corpus} {name}": f1 for name, f1 in pipeline.development_scores(pairs, same_span).items()}
    return scores
