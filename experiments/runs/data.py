"""What identifies the data that a run read."""

from functools import cache

from quotex import corpora
from quotex.corpora.records import to_line
from quotex.support.storage import fingerprint


@cache
def data_hash(corpus: str) -> str:
    """Of the labels, which name their text by its checksum."""
    return fingerprint([to_line(document) for document in corpora.labels(corpus)])
