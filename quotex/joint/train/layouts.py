"""A document's own speakers and words, set in the layouts of real pages: posts, signatures, blocks and transcripts."""

import random
from dataclasses import replace

from quotex.document import Document, Entity, Quote, Span
from quotex.text.alignment import moved

_DATES = ("March 4, 2021", "October 19, 2016", "Jan 8, 2023", "12 de maio de 2019", "3 de agosto de 2022")
_DASHES = "——–-"
_SHORTEST = 25  # characters of a sentence that can stand alone


class _Writer:
    """Appends labelled text to a document."""

    def __init__(self, document: Document) -> None:
        self.text = document.text or ""
        self.entities = list(document.entities)
        self.quotes = list(document.quotes)

    def write(self, words: str) -> Span:
        self.text += words
        return Span(len(self.text) - len(words), len(self.text))

    def name(self, entity: int, words: str) -> Span:
        span = self.write(words)
        known = self.entities[entity]
        self.entities[entity] = replace(known, mentions=(*known.mentions, span), named=(*known.named, span))
        return span

    def fullest(self, entity: int) -> str:
        return max((self.text[span.slice] for span in self.entities[entity].named), key=len)

    def said(self, content: Span, author: Span, cue: Span | None = None) -> None:
        self.quotes.append(Quote("direct", (content,), cue, author))


def with_layout(opening: Document, source: Document, chance: random.Random) -> Document | None:
    """`opening`, followed by a layout in which its named persons say sentences of `source`, if there are both."""
    persons = [number for number, entity in enumerate(opening.entities) if entity.type == "person" and entity.named]
    sentences = spoken_sentences(source)
    if not persons or not sentences:
        return None
    chance.shuffle(sentences)
    chance.shuffle(persons)
    writer = _Writer(opening)
    writer.write(chance.choice(["\n\n", "\n\n", "\n"]))
    cues = [source.written(quote.cue) for _, quote in source.pieces("direct") if quote.cue]
    layout = chance.choice(["post", "signature", "block", "transcript"])
    if layout == "post":
        _post(writer, persons[0], sentences[0], chance)
    elif layout == "block" and cues:
        _block(writer, persons[0], chance.choice(cues), sentences[0])
    elif layout == "transcript" and len(persons) > 1:
        _transcript(writer, persons[:2], sentences[: chance.randint(2, 5)], chance)
    else:
        _signature(writer, persons[0], sentences[0], chance)
    return replace(opening, text=writer.text, entities=tuple(writer.entities), quotes=tuple(writer.quotes))


def joined(first: Document, second: Document) -> Document:
    """Two documents as the paragraphs of one, so that a layout is also met in the middle of a text."""
    offset = len(first.text or "") + 2
    later = moved(second, lambda span: Span(span.start + offset, span.end + offset))
    entities: tuple[Entity, ...] = first.entities + later.entities
    return replace(first, text=f"{first.text}\n\n{second.text}", entities=entities, quotes=first.quotes + later.quotes)


def spoken_sentences(document: Document) -> list[str]:
    """The direct quotations that can stand alone. None has a name in it, since a copy would lack its label."""
    names = [span for entity in document.entities for span in entity.named]
    spans = [span for span, _ in document.pieces("direct") if not any(map(span.overlaps, names))]
    said = [document.written(span).rstrip(",") for span in spans]
    whole = [words for words in said if len(words) > _SHORTEST and words[0].isupper() and "\n" not in words]
    return [words if words[-1] in ".?!" else f"{words}." for words in whole]


def _post(writer: _Writer, person: int, words: str, chance: random.Random) -> None:
    content = writer.write(words)
    writer.write(chance.choice(["\n", "\n\n", " "]) + chance.choice(_DASHES) + " ")
    name = writer.fullest(person)
    writer.said(content, writer.name(person, name))
    writer.write(" (@")
    handle = chance.choice(["", "_"]).join(name.split())
    writer.name(person, chance.choice([handle, handle.lower()]))
    writer.write(f") {chance.choice(_DATES)}")


def _signature(writer: _Writer, person: int, words: str, chance: random.Random) -> None:
    opening, closing = chance.choice([('"', '"'), ("“", "”")])
    writer.write(opening)
    content = writer.write(words)
    writer.write(closing + chance.choice(["\n", "\n\n", " "]) + chance.choice(_DASHES) + " ")
    writer.said(content, writer.name(person, writer.fullest(person)))


def _block(writer: _Writer, person: int, cue: str, words: str) -> None:
    author = writer.name(person, writer.fullest(person))
    writer.write(" ")
    cue_span = writer.write(cue.lower())
    writer.write(":\n\n")
    writer.said(writer.write(words), author, cue_span)


def _transcript(writer: _Writer, persons: list[int], sentences: list[str], chance: random.Random) -> None:
    labels = [writer.fullest(person) for person in persons]
    if chance.random() < 0.6:
        labels = [label.split()[-1] for label in labels]
    if chance.random() < 0.5:
        labels = [label.upper() for label in labels]
    separator = chance.choice([": ", ": ", ": ", " - ", " — "])
    line_end = chance.choice(["\n", "\n\n"])
    asks = chance.random() < 0.5
    for turn, words in enumerate(sentences):
        writer.write(line_end if turn else "")
        author = writer.name(persons[turn % 2], labels[turn % 2])
        writer.write(separator)
        writer.said(writer.write(words[:-1] + "?" if asks and turn % 2 == 0 else words), author)
