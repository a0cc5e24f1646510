"""Quotations and rankings as plain text, for a terminal."""

import shutil
import textwrap
from collections.abc import Iterator
from itertools import groupby

from quotex.document import clean
from quotex.extraction.quotations import Speaker
from quotex.extraction.results import Result
from quotex.speakers.ranking import Ranked, Ranking
from quotex.support.errors import UNPRINTABLE

_NARROWEST = 30
_WIDEST = 110
_HEADER = "quotations    words articles  speaker\n"
_INDENT = " " * 4


def quotations(result: Result) -> str:
    """An article's id, and then each quotation under its speaker."""
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), _NARROWEST)
    language = f"  [{result.lang}]" if result.lang_detected else ""
    lines = [harmless(f"{result.article.id}{language}")]
    for statement in result.statements:
        sure = "" if statement.confidence is None else f", {statement.confidence:.2f}"
        said = f"“{statement.text}”" if statement.kind == "direct" else statement.text
        lines.append(harmless(f"  {_who(statement.speaker)}  [{statement.kind}{sure}]"))
        lines.append(textwrap.fill(harmless(said), width, initial_indent=_INDENT, subsequent_indent=_INDENT))
    if not result.statements:
        lines.append("  (no quotations)")
    return "\n".join(lines) + "\n\n"


def speakers(ranking: Ranking) -> Iterator[str]:
    """The lines of a ranking, in a table for each value that it is split by."""
    if not ranking.shown:
        yield _HEADER + "\n"
    for values, rows in groupby(ranking.shown, lambda row: row.by):
        if values:
            heading = ", ".join(f"{key}: {'(none)' if value is None else value}" for key, value in values.items())
            yield harmless(heading) + "\n"
        yield _HEADER
        for row in rows:
            yield f"{row.quotations:>10} {row.words:>8} {row.articles:>8}  {harmless(_described(row))}\n"
            if row.merged:
                yield f"{'':32}with {harmless(merged(row))}\n"
        yield "\n"
    yield footnote(ranking.unnamed) + "\n"


def footnote(unnamed: int) -> str:
    """The line under a ranking."""
    return f"Quotations with no named speaker, which are not ranked: {unnamed}"


def merged(row: Ranked) -> str:
    """A row's other names, each with its number of quotations and the reason."""
    return "; ".join(f"{item.name} ({item.quotations}, {item.reason})" for item in row.merged)


def harmless(text: str) -> str:
    """The text with a space for each character that could drive a terminal."""
    return UNPRINTABLE.sub(" ", text)


def _who(speaker: Speaker | None) -> str:
    if speaker is None:
        return "(no speaker found)"
    words = clean(speaker.text)
    name = speaker.group or speaker.name
    if name and words and name != words:
        return f"{name} ({words})"
    return name or words


def _described(row: Ranked) -> str:
    facts = ", ".join(filter(None, [row.type, row.role, row.affiliation]))
    name = row.name or "(no name)"
    return f"{name}  [{facts}]" if facts else name
