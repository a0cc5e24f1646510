"""The columns that a ranking can be split by: the input's own, a date's month or year, and the speaker's facts."""

import json
from collections.abc import Callable, Container, Mapping
from typing import Any

from quotex.document import folded
from quotex.extraction.quotations import SPEAKER_FACTS
from quotex.extraction.results import Result
from quotex.extraction.statements import JoinedQuotation
from quotex.speakers import dates
from quotex.support.errors import QuotexError

Value = str | int | float | None
_SPEAKER_COLUMNS = {f"speaker_{fact}": fact for fact in SPEAKER_FACTS}
DATE_COLUMNS = ("date", "data", "published", "published_at", "publish_date", "pubdate", "data_publicacao")
_MISSING = object()
_LISTED = 30  # columns in a message


class Split:
    """One column to split by: `outlet`, `article.outlet`, `date:month`, `month` alone, or `speaker_gender`."""

    def __init__(self, asked: str) -> None:
        self.asked = asked
        self._fact = _SPEAKER_COLUMNS.get(asked)
        self._period: str | None = None  # set once the column is found to be a date's period
        self._found = self._fact is not None
        self._articles = 0
        self._columns: dict[str, None] = {}
        self._dates: dict[Value, str | None] = {}  # each date as written, with its article's language

    def in_article(self, result: Result) -> Value:
        """The column's value in an article. It must be shown every article, with quotations or not."""
        self._articles += 1
        if self._fact:
            return None
        extra = result.article.extra
        cell = _cell({"lang": result.lang, "id": result.article.id} | extra, self.asked)
        is_date = cell is _MISSING
        if is_date:
            cell = self._date_cell(extra)
        if cell is _MISSING:
            self._columns |= dict.fromkeys(extra)
            return None
        self._found = True
        value = _plain(cell)
        if is_date and value is not None:
            self._dates[value] = result.lang
        return value

    def of(self, statement: JoinedQuotation, in_article: Value) -> Value:
        """The column's value for a quotation, given what `in_article` gave."""
        return getattr(statement.speaker, self._fact, None) if self._fact else in_article

    def key(self, taken: Container[str]) -> str:
        """The column's name in a row that has the keys `taken`."""
        return f"input_{self.asked}" if self.asked in taken else self.asked

    def labels(self, warn: Callable[[str], None]) -> Mapping[Value, Value]:
        """What to show in place of some values, which is known only when all are: each date's period."""
        if self._articles and not self._found:
            known = ", ".join([*list(self._columns)[:_LISTED], "lang", *_SPEAKER_COLUMNS])
            raise QuotexError(f"No article has a column {self.asked!r} to split by. Choose among: {known}.")
        if self._period is None:
            return {}
        periods = dates.periods({str(date): lang for date, lang in self._dates.items()}, self._period, warn)
        return {date: periods[str(date)] for date in self._dates}

    def _date_cell(self, extra: Mapping[str, Any]) -> Any:
        column, _, period = self.asked.rpartition(":")
        if period not in dates.PERIODS:
            return _MISSING
        for name in [column] if column else DATE_COLUMNS:
            cell = _cell(extra, name)
            if cell is not _MISSING:
                self._period = period
                return cell
        return _MISSING


def _cell(cells: Any, column: str) -> Any:
    """By its exact name, by its name in any case and without accents, or by a dotted path into nested JSON."""
    if not isinstance(cells, Mapping):
        return _MISSING
    if column in cells:
        return cells[column]
    wanted = folded(column)
    for name, cell in cells.items():
        if folded(name) == wanted:
            return cell
    outer, dot, inner = column.partition(".")
    return _cell(_cell(cells, outer), inner) if dot else _MISSING


def _plain(cell: Any) -> Value:
    if isinstance(cell, list | dict | bool):
        return json.dumps(cell, ensure_ascii=False)
    if cell is None or isinstance(cell, int | float):
        return cell
    return str(cell).strip() or None
