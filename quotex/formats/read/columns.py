"""Rows into articles: which row is the header, and which columns hold the text and the id."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from quotex.document import folded
from quotex.extraction.articles import Article
from quotex.extraction.interface import check_length
from quotex.formats.read import headers, markup, nested
from quotex.formats.read.sources import TEXT_COLUMN, Source, converted
from quotex.support.errors import QuotexError

# The usual names of columns, the surest first. Two of one rank in one table are ambiguous.
_TEXT_COLUMNS = (
    {"text", "texto"},
    {"body", "content", "full_text", "fulltext", "full text", "article_text", "maintext", "conteudo", "corpo"},
    {"article", "story", "artigo", "materia", "noticia"},
)
_ID_COLUMNS = ({"id"}, {"doc_id", "document_id", "article_id", "_id", "identificador", "codigo"})
_TEXT_NAMES = set().union(*_TEXT_COLUMNS)
_ID_NAMES = set().union(*_ID_COLUMNS)
_NOT_A_NAME = re.compile(r"^[\d\"“«]|[.!:”»\"]$|(\S+\s+){5}")  # a number, a date, a caption or a sentence
_LONGEST_NAME = 200
_PROSE_WORDS = 5


@dataclass(frozen=True)
class Columns:
    text: str | None = None  # as the user named them
    id: str | None = None

    def find_header(self, rows: Sequence[Sequence[str]]) -> int | None:
        """The first row that names the text column. A cell of data can have a usual name too, and is told apart."""
        for index, row in enumerate(rows):
            places = [place for place, name in enumerate(row) if self._names_text(name)]
            if places and not self._is_title(row, rows[index + 1 :]):
                return index if self.text or not _is_data(rows, index, places[0]) else None
        return None

    def articles(self, source: Source, records: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Article]:
        """An article for each row. Each doubt is told once, at the end, with the rows that it concerns."""
        doubts = defaultdict(list)
        for where, row in self._spread(records):
            place = where.replace("line ", "").replace("row ", "")
            try:
                article = self._article(row, f"{source.name}:{place}")
            except QuotexError as error:
                source.notices.fail(f"{source.name}, {where}", error)
                continue
            doubt = _doubt(article)
            if doubt:
                doubts[doubt].append(where)
            yield article
        for doubt, places in doubts.items():
            more = f" and {len(places) - 5} more" if len(places) > 5 else ""
            source.notices.warn(f"{source.name}, {', '.join(places[:5])}{more}: {doubt}")

    def no_text_column(self, seen: str) -> QuotexError:
        wanted = f"column {self.text!r}" if self.text else "text column"
        return QuotexError(f"there is no {wanted} among: {seen}; name it with --text-column")

    def _names_text(self, cell: str) -> bool:
        if len(cell) > _LONGEST_NAME:
            return False
        if self.text:
            return folded(cell) == folded(self.text)
        return folded(cell) in _TEXT_NAMES and set(cell).isdisjoint(headers.SEPARATORS)

    def _is_title(self, row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
        """A title such as "Notícia" stands alone, above a wider row that names the text column too."""
        following = next(filter(any, below), ())
        is_above_wider = sum(map(bool, row)) == 1 and sum(map(bool, following)) > 1
        return is_above_wider and any(map(self._names_text, following))

    def _spread(self, records: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[tuple[str, dict[str, Any]]]:
        for where, record in records:
            rows = nested.spread(record, self.text) if self.text else [record]
            if len(rows) == 1:
                yield where, rows[0]
            else:
                yield from ((f"{where}.{number}", row) for number, row in enumerate(rows, 1))

    def _article(self, row: dict[str, Any], place: str) -> Article:
        text_keys = _find(row, self.text, _TEXT_COLUMNS, "--text-column")
        id_keys = _find(row, self.id, _ID_COLUMNS, "--id-column")
        if text_keys is None:
            raise self.no_text_column(_listed(row))
        if id_keys is None and self.id:
            raise QuotexError(f"there is no column {self.id!r} among {_listed(row)}; correct --id-column")
        cell = nested.follow(row, text_keys)
        if isinstance(cell, list | dict | bool):
            name = ".".join(map(str, text_keys))
            raise QuotexError(f"{name!r} is not a string; name one of {_listed(row)} with --text-column")
        text = "" if cell is None else str(cell)
        check_length(len(text))

        identifier = nested.follow(row, id_keys) if id_keys else None
        if identifier in (None, ""):
            identifier = place
        elif not isinstance(identifier, int):
            identifier = str(identifier)

        others = row
        for keys in filter(None, [text_keys, id_keys]):
            if nested.keys_of(others, ".".join(map(str, keys))):  # the id may have gone with the text
                others = nested.without(others, keys)
        if not markup.has_tags(text):
            return Article(identifier, text, others)
        renamed = [f"input_{name}" if name == TEXT_COLUMN else name for name in others]
        return converted(identifier, markup.cell_text(text), dict(zip(renamed, others.values(), strict=True)))


def _find(row: dict[str, Any], given: str | None, usual: Sequence[set[str]], flag: str) -> nested.Keys | None:
    keys = nested.keys_of(row, given) if given else None
    if keys:
        return keys
    for names in [{folded(given)}] if given else usual:
        found = [column for column in row if folded(column) in names]
        found += [column for column in row if column.removesuffix(" 2") in found and column not in found]
        if len(found) > 1:
            raise QuotexError(f"both {found[0]!r} and {found[1]!r} could be meant; choose one with {flag}")
        if found:
            return (found[0],)
    return None


def _listed(row: dict[str, Any]) -> str:
    return ", ".join(islice(nested.paths(row), 40))


def _doubt(article: Article) -> str | None:
    if not article.text.strip():
        for name, cell in article.extra.items():
            if _is_prose(name, cell):
                return f"the text is empty, but {name!r} is not; if that is the article, name it with --text-column"
    elif TEXT_COLUMN not in article.extra and markup.has_entities(article.text):
        return "the text has HTML entities such as &quot; but no tags, so they were read as they stand"
    return None


def _is_prose(name: str, cell: Any) -> bool:
    if not isinstance(cell, str) or not cell.strip():
        return False
    return folded(name) in _TEXT_NAMES or len(cell.split()) >= _PROSE_WORDS


def _is_data(rows: Sequence[Sequence[str]], index: int, place: int) -> bool:
    """Whether a row whose cell at `place` has a text column's name is data all the same."""
    row = rows[index]
    if any(folded(name) in _ID_NAMES for name in row if len(name) <= _LONGEST_NAME):
        return False
    below = [other for other in rows[index + 1 :] if other != row]
    if any(other[place : place + 1] == [row[place]] for other in below):  # a category, such as "notícia"
        return True
    above = [other for other in rows[:index] if any(other)]
    if not above:
        return False
    if not _could_be_header(row):
        return _NOT_A_NAME.search(row[place]) is not None or any(_filled(other) > 1 for other in above)
    is_set_apart = not any(rows[index - 1])
    has_rival = any(_could_be_header(other) and _filled(other) >= max(2, _filled(row)) for other in above)
    return has_rival and not is_set_apart


def _could_be_header(row: Sequence[str]) -> bool:
    return not any(_NOT_A_NAME.search(name[:_LONGEST_NAME]) for name in row)


def _filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if headers.has_content(cell))
