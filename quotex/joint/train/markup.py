"""Invented training text, with its labels written into it. A language model wrote both; no person has checked them.

    @ A=person,f B=organisation
    "{d1|We won,}" {c1|said} {A.role|coach} {a1 A|Ann Lee} of {B A.of|Leeds United}.

A line that begins with `@` opens a document, and lists its entities. `{tags|words}` labels the words, and may nest.
`d1` or `i1` is a piece of the direct or indirect quotation 1, `c1` its cue and `a1` its author. `A` is a form of that
entity's name, `A.m` another mention of it, `A.role` its role and `A.of` its affiliation.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from quotex.document import Document, Entity, Quote, Span
from quotex.support.errors import QuotexError

FOLDER = Path(__file__).with_name("written")
_DEV_EVERY = 12
_PART = re.compile(r"\{([^{}|]+)\||(\})|([^{}]+)")
_TAG = re.compile(r"[dica]\d+|([A-Z])(\.m|\.role|\.of)?")
_ENTITY = re.compile(r"([A-Z])=(person|organisation|other)(?:,([fm]))?")
_KINDS = {"d": "direct", "i": "indirect"}

Tagged = dict[str, list[Span]]


@cache
def documents(lang: str) -> list[Document]:
    """The invented documents of a language. Every twelfth is for development."""
    found = []
    for path in sorted(FOLDER.glob(f"{lang}-*.txt")):
        blocks = re.split(r"^@", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
        for number, block in enumerate(blocks, 1):
            try:
                found.append(parsed(f"{path.stem}-{number}", "train" if number % _DEV_EVERY else "dev", block))
            except ValueError as error:
                raise QuotexError(f"{path.name}, document {number} ({block[:90]!r}): {error}.") from None
    return found


def parsed(name: str, split: str, block: str) -> Document:
    """One document, from what follows its `@`."""
    heading, _, body = block.partition("\n")
    text, tagged = _untagged(body.strip())
    entities = {match[1]: _entity(match, tagged) for match in _ENTITY.finditer(heading)}
    if unlisted := {tag[0] for tag in tagged if tag[0].isupper()} - entities.keys():
        raise ValueError(f"the entity {min(unlisted)} is not listed after the @")
    document = Document(name, split, text=text, entities=tuple(entities.values()), quotes=tuple(_quotes(tagged)))
    if {quote.author for quote in document.quotes} - {None, *document.mentions()}:
        raise ValueError("an author is no entity's mention")
    return document


def _untagged(body: str) -> tuple[str, Tagged]:
    text = ""
    tagged: Tagged = defaultdict(list)
    opened: list[tuple[str, int]] = []
    for tags, closing, words in _PART.findall(body):
        text += words
        if tags:
            opened.append((tags, len(text)))
        elif closing and not opened:
            raise ValueError("a brace closes that was not opened")
        elif closing:
            names, start = opened.pop()
            if not text[start:] or text[start:] != text[start:].strip():
                raise ValueError(f"the words of {names} are empty, or have a space at an end")
            for tag in names.split():
                if not _TAG.fullmatch(tag):
                    raise ValueError(f"there is no tag {tag}")
                is_handle = tag[0] not in _KINDS and text[start] == "@"  # whose @ is no part of the name
                tagged[tag].append(Span(start + 1 if is_handle else start, len(text)))
    if opened:
        raise ValueError(f"the brace of {opened[0][0]} is not closed")
    return text, tagged


def _entity(listed: re.Match[str], tagged: Tagged) -> Entity:
    letter, kind, gender = listed.groups()
    named = tagged.get(letter, [])
    mentions = sorted({*named, *tagged.get(f"{letter}.m", [])})
    if not mentions:
        raise ValueError(f"the entity {letter} has no mention")
    return Entity(
        kind,
        tuple(mentions),
        name=max(named, key=lambda span: span.end - span.start, default=None),
        named=tuple(named),
        role=_first(tagged, f"{letter}.role"),
        affiliation=_first(tagged, f"{letter}.of"),
        gender=gender,
    )


def _quotes(tagged: Tagged) -> Iterator[Quote]:
    for tag, spans in tagged.items():
        number = tag[1:]
        if tag[0] in _KINDS:
            yield Quote(_KINDS[tag[0]], tuple(spans), _first(tagged, f"c{number}"), _first(tagged, f"a{number}"))
        elif tag[0] in "ca" and f"d{number}" not in tagged and f"i{number}" not in tagged:
            raise ValueError(f"{tag} belongs to no quotation")


def _first(tagged: Tagged, tag: str) -> Span | None:
    return min(tagged.get(tag, []), default=None)
