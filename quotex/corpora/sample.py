"""The `sample` corpus: invented news, for smoke runs and tests. Its people and events do not exist."""

import re

from quotex.document import Document, Entity, Quote, Span
from quotex.support.paths import PACKAGE

# [1|words] is direct quotation 1. {a|words} mentions entity a, an organisation if the letter is a capital;
# {a12|words} is also the author of quotations 1 and 2.
_MARKUP = re.compile(r"\[(?P<quote>\d)\|(?P<said>[^\]]*)\]|\{(?P<entity>\w)(?P<wrote>\d*)\|(?P<mention>[^}]*)\}")


def documents() -> list[Document]:
    """Every document of the sample, as raw text."""
    lines = (PACKAGE / "corpora" / "sample.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" ", 1) for line in lines if not line.startswith("#")]
    return [parse(marked, f"s{number:02}", split) for number, (split, marked) in enumerate(rows)]


def parse(marked: str, identifier: str = "s", split: str | None = None) -> Document:
    """The labelled document that one line of the markup above describes."""
    text = ""
    position = 0
    contents: dict[str, Span] = {}
    authors: dict[str, Span] = {}
    mentions: dict[str, list[Span]] = {}
    for match in _MARKUP.finditer(marked):
        text += marked[position : match.start()]
        words = match["said"] or match["mention"]
        span = Span(len(text), len(text) + len(words))
        text = text + words
        position = match.end()
        if match["quote"]:
            contents[match["quote"]] = span
        else:
            mentions.setdefault(match["entity"], []).append(span)
            authors |= dict.fromkeys(match["wrote"], span)
    return Document(
        identifier,
        split,
        text=text + marked[position:],
        entities=tuple(
            Entity("organisation" if key.isupper() else "person", tuple(spans)) for key, spans in mentions.items()
        ),
        quotes=tuple(Quote("direct", (span,), author=authors.get(key)) for key, span in contents.items()),
    )
