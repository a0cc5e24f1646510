"""The labelled corpora, by name. A new one is a reader's file and a row of `CORPORA`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from quotex.corpora import fakebr, globoquotes, litbank, macmorpho, newsquotes, polnear, quotrees, sample, sources
from quotex.corpora.corpus import LABELS, Corpus, OurLabels, TheirLabels, label_file
from quotex.corpora.records import read_records
from quotex.document import Document
from quotex.scoring import overlapping
from quotex.support.errors import QuotexError

__all__ = ["CORPORA", "LABELS", "TITLES", "Corpus", "label_file"]

_ROWS = (
    Corpus(
        "newsquotes-pt",
        "NewsQuotes, Portuguese (model-labelled)",
        "pt",
        ("fakebr", "news-pt-br"),
        OurLabels(newsquotes.with_text),
        family="newsquotes-pt",
        has_names=True,
    ),
    Corpus(
        "newsquotes-en",
        "NewsQuotes, English (model-labelled)",
        "en",
        ("bbc", "onestop", "wikinews", "polnear"),
        OurLabels(newsquotes.with_text),
        family="newsquotes-en",
        has_names=True,
    ),
    Corpus(
        "webquotes",
        "WebQuotes (model-labelled)",
        "pt",
        ("fakebr",),
        OurLabels(lambda record: fakebr.with_text(record, sources.locate("fakebr"))),
        family="newsquotes-pt",
        overlay="webquotes-speakers",
    ),
    Corpus(
        "folhaquotes",
        "FolhaQuotes (model-labelled)",
        "pt",
        ("mac_morpho",),
        OurLabels(lambda record: macmorpho.with_words(record, sources.locate("mac_morpho"))),
        family="newsquotes-pt",
    ),
    Corpus("sample", "sample (invented)", "pt", (), TheirLabels(sample.documents), family="sample"),
    Corpus(
        "globoquotes", "GloboQuotes", "pt", ("globoquotes",), TheirLabels(globoquotes.documents), family="globoquotes"
    ),
    Corpus(
        "polnear",
        "PolNeAR",
        "en",
        ("polnear",),
        TheirLabels(polnear.documents),
        family="newsquotes-en",
        author_rule=overlapping,
        overlay="polnear-speakers",
        own_rules=False,
    ),
    Corpus(
        "litbank",
        "LitBank",
        "en",
        ("litbank",),
        TheirLabels(litbank.documents),
        family="newsquotes-en",
        author_rule=overlapping,
        own_rules=False,
    ),
    Corpus(
        "quotrees",
        "QuoTrees",
        "pt",
        ("quotrees",),
        TheirLabels(quotrees.documents),
        family="newsquotes-pt",
        author_rule=overlapping,
        own_rules=False,
    ),
)
CORPORA = {corpus.name: corpus for corpus in _ROWS}
TITLES = {corpus.name: corpus.title for corpus in _ROWS}


def get(corpus: str) -> Corpus:
    """The record of the corpus with this name."""
    if corpus not in CORPORA:
        raise QuotexError(f"There is no corpus named {corpus!r}. Choose one of: {', '.join(CORPORA)}.")
    return CORPORA[corpus]


def known(corpus: str) -> str:
    """The same name, once it is known to be a corpus's."""
    return get(corpus).name


def labels(corpus: str) -> list[Document]:
    """A corpus's labels. Ours need no third-party text."""
    found = get(corpus)
    return found.reader.labels(found)


def load(corpus: str) -> list[Document]:
    """Every split of a corpus, with its text."""
    return with_text(corpus, labels(corpus))


def with_text(corpus: str, records: Sequence[Document]) -> list[Document]:
    """The records, each with its text, which is looked up for those that carry none."""
    if all(record.text is not None or record.words for record in records):
        return list(records)
    found = get(corpus)
    return found.reader.with_text(found, list(records))


def with_speakers(corpus: str, documents: Sequence[Document]) -> list[Document]:
    """The documents, with the entities of the corpus's speaker overlay wherever it has them."""
    overlay = get(corpus).overlay
    speakers = {record.id: record.entities for record in read_records(label_file(overlay))} if overlay else {}
    return [replace(document, entities=speakers.get(document.id, document.entities)) for document in documents]


def in_split(documents: Iterable[Document], *splits: str) -> list[Document]:
    """The documents that are in any of the splits."""
    return [document for document in documents if document.split in splits]


def language(corpus: str) -> str:
    """The code of a corpus's language."""
    return get(corpus).language
