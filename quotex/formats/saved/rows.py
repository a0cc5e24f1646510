"""Results as the rows of a sheet, one for each whole quotation."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from quotex.document import clean
from quotex.extraction.quotations import Excerpt, Quotation, Speaker
from quotex.extraction.results import Result
from quotex.extraction.statements import JoinedQuotation
from quotex.formats.read.tables import distinct
from quotex.formats.saved.columns import ADDED, ARTICLE_TEXT, COLUMNS, LANG, PASSED, RECORD, WRONG
from quotex.formats.saved.records import VERSION

_ABOUT_SPEAKER = ("name_confidence", "type", "role", "affiliation", "gender", "group")


@dataclass(frozen=True)
class Layout:
    """A sheet's columns, which depend on all its articles."""

    passed: list[str]  # the user's columns, by their own names
    optional: list[str]  # those of ours that not every sheet has

    @classmethod
    def of(cls, results: Iterable[Result], with_text: bool = False) -> "Layout":
        passed: dict[str, None] = {}
        shows_lang = False
        for result in results:
            passed |= dict.fromkeys(result.article.extra)
            shows_lang = shows_lang or result.lang_detected
        optional = [LANG] if shows_lang else []
        if with_text:
            passed.pop(ARTICLE_TEXT, None)
            optional.append(ARTICLE_TEXT)
        return cls(list(passed), optional)

    @property
    def columns(self) -> list[str]:
        passed = distinct(self.passed, [*COLUMNS, *self.optional, *ADDED], PASSED)
        return [*COLUMNS, *passed, *self.optional, *ADDED]

    def rows(self, results: Iterable[Result]) -> Iterator[list[Any]]:
        """The cells of each whole quotation, in the order of `columns`."""
        for result in results:
            passed = [result.article.extra.get(column) for column in self.passed]
            for statement in result.statements:
                cells = _cells(result, statement) | {RECORD: _record(result, statement, self.optional)}
                last = [cells[column] for column in (*self.optional, *ADDED)]
                yield [*(cells[column] for column in COLUMNS), *passed, *last]


def _cells(result: Result, statement: JoinedQuotation) -> dict[str, Any]:
    speaker = statement.speaker
    return {
        "document": result.article.id,
        "kind": statement.kind,
        "text": statement.text,
        "speaker": clean(speaker.text) if speaker else None,
        "speaker_name": speaker.name if speaker else None,
        "cue": clean(statement.cue.text) if statement.cue else None,
        "sentence": statement.sentence(result.article.text),
        "start": statement.start,
        "end": statement.end,
        "confidence": statement.confidence,
        LANG: result.lang,
        ARTICLE_TEXT: result.article.text or None,
        **{f"speaker_{field}": getattr(speaker, field, None) for field in _ABOUT_SPEAKER},
        WRONG: None,
    }


def _record(result: Result, statement: JoinedQuotation, optional: list[str]) -> str:
    """The row's pieces as they were written. It is ASCII, and so survives whatever encoding a spreadsheet saves in."""
    first = statement.pieces[0].sentence or statement.pieces[0]
    last = statement.pieces[-1].sentence or statement.pieces[-1]
    text = statement.text
    record = {
        "version": VERSION,
        "id": result.article.id,
        "article": result.digest,
        "lang": result.lang,
        "added": optional,
        "noun": _names_nobody(result, statement.speaker),
        "sentence": [first.start, last.end],
        "pieces": [_piece(piece, text) for piece in statement.pieces + statement.inner],
    }
    return json.dumps(record, separators=(",", ":"))


def _names_nobody(result: Result, speaker: Speaker | None) -> bool:
    """A noun, or a doubtful name that was kept out of its group: the sheet alone could tell neither."""
    if speaker is None:
        return False
    return speaker.name in result.nouns or (speaker.is_name_doubtful and speaker.group is None)


def _piece(piece: Quotation, row_text: str) -> list[Any]:
    """Its words are not repeated: the last two numbers say where they stand in the row's `text`."""
    words = clean(piece.text)
    at = max(row_text.find(words), 0)
    where = [at, at + len(words)]
    return [piece.kind, piece.start, piece.end, piece.confidence, _values(piece.cue), _values(piece.speaker), *where]


def _values(excerpt: Excerpt | None) -> list[Any] | None:
    return list(vars(excerpt).values()) if excerpt else None
