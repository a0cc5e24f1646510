"""An article with its quotations, and with what it says of names."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from quotex.document import Document, clean
from quotex.extraction.articles import Article
from quotex.extraction.interface import AUTO, ModelSpec
from quotex.extraction.quotations import Quotation, Speaker, quotations
from quotex.extraction.statements import JoinedQuotation, statements
from quotex.support.storage import fingerprint


@dataclass(frozen=True)
class Result:
    article: Article
    quotations: list[Quotation]
    forms: list[tuple[str, str]]  # each shorter name in the article, with the full one that it stands for
    nouns: list[str]  # the names that are mere nouns, such as "Especialistas", and so name nobody across articles
    names: dict[str, str | None] = field(default_factory=dict)  # everyone's fullest name, speaker or not, and type
    lang: str | None = None
    lang_detected: bool = False  # whether the language was chosen for this article, and not given for all
    wrong: list[Quotation] = field(default_factory=list)  # the pieces that a user marked as wrong
    saved_digest: str | None = None  # stands for the text, where the result was saved without it

    @classmethod
    def of(cls, choice: ModelSpec, article: Article) -> "Result":
        """What a model finds in an article."""
        chosen = choice.for_text(article.text)
        predicted = chosen.predict(article.text)
        model = chosen.load()
        names = _names(predicted)
        common = getattr(model, "nouns", ())
        return cls(
            article,
            quotations(predicted),
            _forms(predicted),
            nouns=sorted(name for name in names if name.lower() in common),
            names=names,
            lang=model.lang,
            lang_detected=choice.lang == AUTO,
        )

    @cached_property
    def statements(self) -> list[JoinedQuotation]:
        return statements(self.article.text, self.quotations)

    @property
    def has_text(self) -> bool:
        """False for a result that was saved without its article, whose `article.text` is empty."""
        return self.saved_digest is None

    @cached_property
    def digest(self) -> str:
        """A short hash of the article's text, by which a saved result or a corrected row finds its article."""
        return self.saved_digest or digest(self.article.text)

    def with_speakers(self, change: Callable[[Speaker], Speaker]) -> "Result":
        """The same result, with each quotation's speaker changed."""
        changed = [
            replace(piece, speaker=change(piece.speaker)) if piece.speaker else piece for piece in self.quotations
        ]
        return replace(self, quotations=changed)

    def to_line(self) -> bytes:
        """All of it, as one line of JSON for `from_line`."""
        found = [quotation.to_json() for quotation in self.quotations]
        further = {
            "names": self.names,
            "lang": self.lang,
            "lang_detected": self.lang_detected,
            "wrong": [quotation.to_json() for quotation in self.wrong],
            "saved_digest": self.saved_digest,
        }
        return json.dumps([vars(self.article), found, self.forms, self.nouns, further]).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Result":
        article, found, forms, nouns, *rest = json.loads(line)
        further: dict[str, Any] = rest[0] if rest else {}
        further["wrong"] = list(map(Quotation.from_json, further.get("wrong", ())))
        pairs = [(short, full) for short, full in forms]
        return cls(Article(**article), list(map(Quotation.from_json, found)), pairs, nouns, **further)


def digest(text: str) -> str:
    """A short hash of any text, even one with half an emoji in it."""
    return fingerprint(text.encode(errors="surrogatepass"))


def _names(predicted: Document) -> dict[str, str | None]:
    return {
        clean(predicted.written(entity.name)): entity.type if entity.typed else None
        for entity in predicted.entities
        if entity.name
    }


def _forms(predicted: Document) -> list[tuple[str, str]]:
    forms = set()
    for entity in predicted.entities:
        if entity.name is None:
            continue
        full = clean(predicted.written(entity.name))
        spellings = {clean(predicted.written(span)) for span in entity.named or entity.mentions}
        if not entity.named:  # the model does not say which mentions are names, so their look must
            spellings = {spelling for spelling in spellings if spelling.rpartition(" ")[2][:1].isupper()}
        forms |= {(short, full) for short in spellings - {full}}
    return sorted(forms)
