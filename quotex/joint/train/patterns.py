"""Short documents made from patterns, whose slots are filled with the labelled corpora's own names, roles and words.

Real news has too few names that stand against other capitalised words for a small network to learn their edges.
A pattern is a document in the format of `markup.py`, with these slots:

    <A> <B> <C>      a person's full name. B is of the other gender than A
    <A last>         the same one's surname; <A LAST> in capitals, and <A handle> run together
    <X> <Y>          an organisation
    <A role>         a role that suits the person; <A Role> begins with a capital, and <A Title> has one on every word
    <said> <plain>   words that somebody said, without their full stop; a sentence with no name or quotation
    <headline> <cue> the beginning of such a sentence; a verb of saying
    <he/she>         the form for A's gender
    [this/that]      either
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from quotex.document import Document
from quotex.joint.train import layouts, markup
from quotex.text.sentences import sentences

_SLOT = re.compile(r"<([^<>]+)>")
_EITHER = re.compile(r"\[([^\[\]]*)\]")
_UNSAFE = re.compile(r"[{}|\r\n\"“”«»]")
_NEW_SURNAMES = 0.6  # the share that are made of two halves, and so are words that the network has never seen
_GENDERS = ("m", "f")


@dataclass
class Stock:
    """The words that fill slots. Names and roles are kept by gender."""

    names: dict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))
    roles: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    organisations: list[str] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    plain: list[str] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, documents: Iterable[Document], lang: str) -> "Stock":
        """From raw documents in which every name is labelled."""
        stock = cls()
        for document in documents:
            stock._add_entities(document)
            stock._add_words(document, lang)
        return stock

    @property
    def is_full(self) -> bool:
        """Whether every slot can be filled."""
        gendered = [own[gender] for own in (self.names, self.roles) for gender in _GENDERS]
        return all([*gendered, self.organisations, self.said, self.plain, self.cues])

    def _add_entities(self, document: Document) -> None:
        for entity in document.entities:
            name = document.written(entity.name) if entity.name else ""
            role = document.written(entity.role) if entity.role else ""
            if _UNSAFE.search(name + role):
                continue
            if entity.type == "organisation" and name:
                self.organisations.append(name)
            if entity.gender and " " in name:
                self.names[entity.gender].append(name.split())
            if entity.gender and name and role.islower():
                self.roles[entity.gender].append(role)

    def _add_words(self, document: Document, lang: str) -> None:
        said = layouts.spoken_sentences(document)
        self.said += [words[:-1].rstrip() for words in said if len(words) < 160 and not _UNSAFE.search(words)]
        for span, quote in document.pieces("direct"):
            if quote.cue and 0 < quote.cue.start - span.end < 4:
                self.cues.append(document.written(quote.cue).lower())
        labelled = [span for quote in document.quotes for span in quote.content] + document.mentions()
        for span in sentences(document.text or "", lang):
            words = document.written(span)
            is_free = not _UNSAFE.search(words) and not any(map(span.overlaps, labelled))
            if is_free and 30 < len(words) < 110 and words.endswith("."):
                self.plain.append(words)


@cache
def source(lang: str) -> list[str]:
    """A language's patterns; none if it has no file."""
    path = markup.FOLDER / f"{lang}.patterns"
    return re.split(r"^@", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:] if path.exists() else []


def filled(pattern: str, stock: Stock, chance: random.Random) -> Document:
    """One document of the many that a pattern stands for."""
    gender, other = chance.sample(_GENDERS, 2)
    genders = {"A": gender, "B": other, "C": chance.choice(_GENDERS)}
    values = {"X": chance.choice(stock.organisations), "Y": chance.choice(stock.organisations)}
    for person, own in genders.items():
        words = _name(stock, own, chance)
        role = chance.choice(stock.roles[own])
        values[person] = " ".join(words)
        values[f"{person} last"] = words[-1]
        values[f"{person} LAST"] = words[-1].upper()
        values[f"{person} first"] = words[0]
        values[f"{person} handle"] = chance.choice(["".join(words), "".join(words).lower()])
        values[f"{person} role"] = role
        values[f"{person} Role"] = role[0].upper() + role[1:]
        values[f"{person} Title"] = role.title()

    def fill(slot: re.Match[str]) -> str:
        if "/" in slot[1]:
            return slot[1].split("/")[_GENDERS.index(gender)]
        if slot[1] == "headline":
            return " ".join(chance.choice(stock.plain).rstrip(".").split()[: chance.randint(3, 7)])
        return values.get(slot[1]) or chance.choice(
            {"said": stock.said, "plain": stock.plain, "cue": stock.cues}[slot[1]]
        )

    with_choices = _EITHER.sub(lambda either: chance.choice(re.split(r"/(?![^<>]*>)", either[1])), pattern)
    return markup.parsed("pattern", "train", _SLOT.sub(fill, with_choices))


def _name(stock: Stock, gender: str, chance: random.Random) -> list[str]:
    first, *middle, _ = chance.choice(stock.names[gender])
    surnames = [chance.choice(stock.names[chance.choice(_GENDERS)])[-1] for _ in range(2)]
    is_new = chance.random() < _NEW_SURNAMES
    surname = (
        surnames[0][: chance.randint(3, 5)] + surnames[1].lower()[-chance.randint(3, 5) :] if is_new else surnames[0]
    )
    return [first, *(middle if chance.random() < 0.6 else []), surname]
