"""Gold names as input. GloboQuotes gives the network its named entities; on other corpora it gets a tagger's guesses.

The labels name only speakers and other persons, so the tagger's other names stay. That leaks which names matter, and
a score with these names is an upper bound.
"""

from dataclasses import replace

from quotex.document import Document
from quotex.text.candidates import PROPER


def with_gold_names(document: Document) -> Document:
    """A tagged document whose `names` also hold each labelled mention that begins with a proper noun."""
    names = list(document.names)
    for entity in document.entities:
        kind = "PER" if entity.type == "person" else "ORG"
        for mention in entity.mentions:
            if document.pos[mention.start] == PROPER:
                names[mention.slice] = [f"I-{kind}"] * (mention.end - mention.start)
                names[mention.start] = f"B-{kind}"
    return replace(document, names=tuple(names))
