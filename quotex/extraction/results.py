"""An article with its quotations, the filters on them, and the journal that lets a long run resume."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from quotex.document import Document, clean, folded
from quotex.extraction.articles import Article
from quotex.extraction.interface import ModelSpec
from quotex.extraction.quotations import Quotation, quotations
from quotex.extraction.statements import JoinedQuotation, statements
from quotex.support.storage import fingerprint

JOURNAL_VERSION = 1


@dataclass(frozen=True)
class Result:
    article: Article
    quotations: list[Quotation]
    forms: list[tuple[str, str]]  # each shorter name in the article, with the full one that it stands for
    nouns: list[str]  # the names that are mere nouns, such as "Especialistas", and so name nobody across articles

    @classmethod
    def of(cls, choice: ModelSpec, article: Article) -> "Result":
        predicted = choice.predict(article.text)
        common = getattr(choice.load(), "nouns", ())
        nouns = sorted({name for name in predicted.names_by_mention().values() if name.lower() in common})
        return cls(article, quotations(predicted), _forms(predicted), nouns)

    @cached_property
    def statements(self) -> list[JoinedQuotation]:
        return statements(self.article.text, self.quotations)

    def to_line(self) -> bytes:
        found = [quotation.to_json() for quotation in self.quotations]
        return json.dumps([vars(self.article), found, self.forms, self.nouns]).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Result":
        article, found, forms, nouns = json.loads(line)
        return cls(
            Article(**article), list(map(Quotation.from_json, found)), [(short, full) for short, full in forms], nouns
        )


def _forms(predicted: Document) -> list[tuple[str, str]]:
    spelled = {(clean(predicted.written(mention)), name) for mention, name in predicted.names_by_mention().items()}
    return sorted((short, full) for short, full in spelled if short != full and short.split()[-1][0].isupper())


@dataclass(frozen=True)
class Filter:
    speaker: str | None = None
    kind: str | None = None
    min_confidence: float = 0.0

    def __call__(self, result: Result) -> Result:
        kept = result.quotations
        if self.kind == "mixed":
            mixed = {piece for item in result.statements if item.inner for piece in item.pieces + item.inner}
            kept = [quotation for quotation in kept if quotation in mixed]
        return replace(result, quotations=list(filter(self._passes, kept)))

    def _passes(self, quotation: Quotation) -> bool:
        return (
            self.kind in (None, "mixed", quotation.kind)
            and (quotation.confidence is None or quotation.confidence >= self.min_confidence)
            and (
                self.speaker is None
                or (quotation.speaker is not None and self.names(quotation.speaker.text, quotation.speaker.name))
            )
        )

    def names(self, *spellings: str | None) -> bool:
        """Whether the words of `speaker` stand in one of them, whatever the case and accents."""
        return any(f" {folded(self.speaker or '')} " in f" {folded(text or '')} " for text in spellings)


class Journal:
    """Results so far, one a line. A run goes on from the first article that the journal does not have as it is now."""

    def __init__(self, path: Path, settings: Any) -> None:
        self.path, self.resumed = path, 0
        self.header = (
            json.dumps({"format": "journal", "version": JOURNAL_VERSION, "key": fingerprint(settings)}).encode() + b"\n"
        )

    def fill(self, articles: Iterable[Article], process: Callable[[Iterable[Article]], Iterable[Result]]) -> None:
        articles = iter(articles)
        self.path.touch()
        with self.path.open("r+b") as file:
            kept = len(self.header) if file.readline() == self.header else 0
            for article in articles if kept else ():
                line = file.readline()
                if not (line.endswith(b"\n") and line.startswith(json.dumps([vars(article)]).encode()[:-1])):
                    articles = chain([article], articles)
                    break
                kept, self.resumed = kept + len(line), self.resumed + 1
            file.seek(kept)
            file.truncate()
            file.write(b"" if kept else self.header)
            for result in process(articles):
                file.write(result.to_line())
                file.flush()

    def __iter__(self) -> Iterator[Result]:
        with self.path.open("rb") as file:
            file.readline()
            yield from map(Result.from_line, file)
