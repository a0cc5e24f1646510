"""Which corpus serves which experiment, and what identifies the data that a run read."""

from functools import cache

from quotex import corpora
from quotex.corpora.records import to_line
from quotex.support.storage import fingerprint

THESIS_CORPUS = "folhaquotes"  # it stands in for the thesis's own
# By language: raw text with indirect quotations, on which our systems are set beside QSample and textacy.
CONTENT_CORPORA = {"en": "polnear", "pt": "webquotes"}


def is_invented(corpus: str) -> bool:
    """Whether the corpus ships with its own text, as the sample does."""
    return not corpora.get(corpus).sources


def stands_alone(corpus: str) -> bool:
    """Whether no other corpus is in its family. The shared vectors then know nothing of its test documents."""
    family = corpora.get(corpus).family
    return [other.name for other in corpora.CORPORA.values() if other.family == family] == [corpus]


@cache
def data_hash(corpus: str) -> str:
    """The hash of a corpus's labels, which name their text by its checksum."""
    return fingerprint([to_line(document) for document in corpora.labels(corpus)])
