"""Exports of Nexis, which hold many articles in one DOCX, RTF, PDF or text file, each with labelled fields.

Nexis Uni writes the title, the publication and the date, then fields, "Body", more fields and "End of Document".
The older service writes "1 of 9 DOCUMENTS", the publication, the date and the title, with FIELDS around the text.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from quotex.document import folded
from quotex.extraction.articles import Article
from quotex.extraction.interface import check_length
from quotex.formats.read import typography, wrapping
from quotex.formats.read.sources import Source, converted
from quotex.support.errors import QuotexError

_END = re.compile(r"^[^\S\n]*End of Document[^\S\n]*$", re.M)
_BODY = re.compile(r"^[^\S\n]*Body[^\S\n]*$", re.M)
_COUNTER = re.compile(r"^[^\S\n]*(?:FOCUS - )?(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+)[^\S\n]*$", re.M)
_BEFORE = "Headline|Byline|Section|Length|Dateline|Highlight|Source|Anchors|Guests|Reporters"
_AFTER = (
    "Load-Date|Language|Publication-Type|Document-Type|Journal[ -]Code|Subject|Industry|Geographic|Organization|"
    "Company|Ticker|Person|Country|State|City|Graphic|URL|Correction-Date|Correction|Notes|Type|Distribution"
)
_FIELD = re.compile(rf"({_BEFORE}|{_AFTER}):\s*(.*)", re.I)
_CLOSING_HEADINGS = ("Graphic", "Classification", "Notes", "Correction")
_COVER_LINE = re.compile(r"(Search Terms|Search Type|Client/Matter|Job Number|Narrowed by|Content Type)\b")
_MONTHS = (
    "january janeiro|february fevereiro|march marco|april abril|may maio|june junho|july julho|august agosto|"
    "september setembro|october outubro|november novembro|december dezembro"
).split("|")
_MONTH_NUMBERS = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_DATE = re.compile(r"(?:[a-z]+ (?:feira )?)??(?:(\d\d?) (?:de )?([a-z]+) (?:de )?|([a-z]+) (\d\d?) )(\d{4})\b")

Lines = list[str]


def documents(source: Source, text: str) -> Iterator[Article]:
    """The articles in the text of a formatted document: those of an export, or else the one that it is."""
    if is_export(text):
        yield from articles(source, text)
    else:
        check_length(len(text))
        yield converted(source.name, text)


def is_export(text: str) -> bool:
    if "End of Document" in text and _END.search(text) and _BODY.search(text):
        return True
    return ("LENGTH:" in text or "LOAD-DATE:" in text) and bool(_COUNTER.search(text))


def articles(source: Source, text: str) -> Iterator[Article]:
    text = re.sub(r"\r\n?|\f", "\n", text)
    is_uni = bool(_END.search(text) and _BODY.search(text))
    # Before the first counter stands a cover page.
    parts = _END.split(text) if is_uni else _COUNTER.split(text)[1:]
    for number, part in enumerate(filter(str.strip, parts), 1):
        try:
            columns, body = _uni(part) if is_uni else _older(part)
            article = _unwrapped(body)
            check_length(len(article))
        except QuotexError as error:
            source.notices.fail(f"{source.name}, article {number}", error)
        else:
            yield converted(f"{source.name}:{number}", article, columns)


def _uni(part: str) -> tuple[dict[str, Any], Lines]:
    pieces = _BODY.split(part, maxsplit=1)
    if len(pieces) == 1:
        raise QuotexError(f"it has no Body; it begins {part.strip()[:60]!r}")
    top = _lines(pieces[0])
    lines = _lines(pieces[1])
    end = _end_of_body(lines)
    heading = top[: _first_field(top)]
    fields = _fields(top[len(heading) :]) | _fields(lines[end:])

    paragraphs = _paragraphs(heading)
    if len(paragraphs) < 3:  # nothing but line breaks parts them
        paragraphs = [line for line in heading if line]
    at = _date_place(paragraphs)
    if at is None or at < 2:
        return _columns(paragraphs[0] if paragraphs else None, None, None, fields), lines[:end]
    has_cover = any(_COVER_LINE.match(paragraph) for paragraph in paragraphs[:at])
    title = paragraphs[at - 2] if has_cover else " ".join(paragraphs[: at - 1])
    return _columns(title, paragraphs[at - 1], paragraphs[at], fields), lines[:end]


def _older(part: str) -> tuple[dict[str, Any], Lines]:
    lines = _lines(part)
    start = _first_field(lines, capitals=True)
    heading = lines[:start]
    body_start = _end_of_fields(lines, start)
    rest = [line for line in lines[body_start:] if line != "BODY:"]
    end = _end_of_body(rest, capitals=True)
    if not any(rest[:end]):
        raise QuotexError(f"it has no text; it begins {part.strip()[:60]!r}")
    fields = _fields(lines[start:body_start]) | _fields(rest[end:])

    filled = [line for line in heading if line]
    at = _date_place(filled)
    if at is None:
        return _columns(None, filled[0] if filled else None, None, fields), rest[:end]
    below_date = _paragraphs(heading[heading.index(filled[at]) :])[1:]  # the edition stands with the date
    title = below_date[-1] if below_date else None
    return _columns(title, filled[0] if at else None, filled[at], fields), rest[:end]


def _columns(title: str | None, publication: str | None, date: str | None, fields: dict[str, str]) -> dict[str, Any]:
    title = fields.pop("headline", title)
    url = fields.pop("url", None)
    if date:
        date = _iso_date(date) or date
    return {"title": title, "url": url, "date": date, "publication": publication, **fields}


def _lines(text: str) -> Lines:
    return [line.strip() for line in text.split("\n")]


def _paragraphs(lines: Lines) -> Lines:
    return [paragraph.strip().replace("\n", " ") for paragraph in "\n".join(lines).split("\n\n") if paragraph.strip()]


def _label(line: str, capitals: bool = False) -> str | None:
    field = _FIELD.match(line)
    if field and field[1][0].isupper() and (field[1].isupper() or not capitals):
        return field[1].lower()
    return None


def _first_field(lines: Lines, capitals: bool = False) -> int:
    return next((at for at, line in enumerate(lines) if _is_opening_field(line, capitals)), len(lines))


def _is_opening_field(line: str, capitals: bool) -> bool:
    label = _label(line, capitals)
    return label is not None and label in _BEFORE.lower().split("|")


def _end_of_fields(lines: Lines, start: int) -> int:
    """A field runs on to the next empty line, but the length has one line."""
    for at in range(start + 1, len(lines)):
        is_after_field = not lines[at - 1] or _label(lines[at - 1]) == "length"
        if lines[at] and is_after_field and not _is_opening_field(lines[at], capitals=True):
            return at
    return len(lines)


def _end_of_body(lines: Lines, capitals: bool = False) -> int:
    """An article's own line may begin "Subject:" too, so only a heading or a field that every export has ends it."""
    sure = ("load-date", "language", "publication-type", "graphic", "url") if capitals else ("load-date",)
    for at, line in enumerate(lines):
        is_heading = not capitals and line in _CLOSING_HEADINGS[:2]
        if is_heading or _label(line, capitals) in sure:
            return _start_of_fields(lines, at, capitals)
    return len(lines)


def _start_of_fields(lines: Lines, known: int, capitals: bool) -> int:
    """The first of the fields that stand right above a known one."""
    start = known
    for at in reversed(range(known)):
        if _label(lines[at], capitals) and not wrapping.ends_sentence(lines[at]):
            start = at
        elif lines[at]:
            break
    return start


def _fields(lines: Lines) -> dict[str, str]:
    fields: dict[str, str] = {}
    name = None
    for line in lines:
        label = _label(line)
        if label or line in _CLOSING_HEADINGS:
            name = re.sub("[ -]", "_", label or line.lower())
            line = line.partition(":")[2]
        elif line.startswith("Copyright "):
            name = "copyright"
        if name and line.strip():
            fields[name] = f"{fields.get(name, '')} {line.strip()}".lstrip()
    return fields


def _date_place(paragraphs: Sequence[str]) -> int | None:
    """A title or a cover page may hold a date too, so it is the last one above the copyright."""
    end = max((at for at, text in enumerate(paragraphs) if text.startswith("Copyright")), default=len(paragraphs))
    dated = [at for at, text in enumerate(paragraphs[:end]) if _iso_date(text)]
    if dated:
        return dated[-1]
    return end - 1 if 2 < end < len(paragraphs) else None  # a date in another language


def _iso_date(text: str) -> str | None:
    """The English or Portuguese date that a line begins with, as YYYY-MM-DD."""
    date = _DATE.match(folded(text))
    if date is None:
        return None
    month = _MONTH_NUMBERS.get(date[2] or date[3], 0)
    try:
        return datetime.date(int(date[5]), month, int(date[1] or date[4])).isoformat()
    except ValueError:
        return None


def _unwrapped(body: Lines) -> str:
    """Text exports break lines at a fixed width. Elsewhere a line is a paragraph."""
    width = max(map(len, body), default=0)
    pairs = [(line, following) for line, following in pairwise(body) if line and following]
    if width > 132 or not any(not wrapping.ends_sentence(line) and len(line) > 40 for line, _ in pairs):
        return typography.joined(body)
    paragraphs = []
    for block in re.split(r"\n{2,}", "\n".join(body).strip()):
        lines = block.split("\n")
        gaps = [wrapping.gap_after(line, following, width) for line, following in pairwise(lines)]
        paragraphs.append(wrapping.join(lines, gaps))
    return typography.joined(paragraphs)
