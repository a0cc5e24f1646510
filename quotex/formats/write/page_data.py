"""The articles and speakers of a report, as the page's script reads them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from quotex.extraction.results import Result
from quotex.formats.saved.columns import ARTICLE_TEXT, PASSED
from quotex.formats.write.citations import citation, web_address
from quotex.formats.write.page_rows import Row, text_and_rows
from quotex.formats.write.report import Report
from quotex.formats.write.sheets import flat
from quotex.speakers.ranking import Ranked
from quotex.speakers.splits import Split, Value

COLOURS = 8  # as many as the style sheet has
_NUMBER = re.compile("[0-9]+")


@dataclass
class PageArticle:
    id: str
    lang: str | None
    source: dict[str, str]  # its title, outlet, date and address
    cells: dict[str, str]  # the user's own columns
    has_text: bool
    text: str
    rows: list[Row]
    splits: list[list[Value]] = field(default_factory=list)  # for each column of `--by`, each row's value


@dataclass(frozen=True)
class PageData:
    articles: list[PageArticle]
    speakers: list[dict[str, Any]]  # the ranking's rows, each with its colour
    articles_read: int  # including those that a filter left out
    marked_wrong: int

    @classmethod
    def of(cls, report: Report) -> "PageData":
        """Go through the results once. Under a filter, articles that have no quotation left are left out."""
        is_filtered = bool(report.filters.described())
        splits = [Split(_column_asked(key)) for key in report.ranking.by]
        articles = []
        articles_read = 0
        marked_wrong = 0
        for result in report.results:
            articles_read += 1
            marked_wrong += len(result.wrong)
            values = [_split_values(split, result) for split in splits]
            if result.quotations or (result.has_text and not is_filtered):
                articles.append(_article(result, values))
        _label_splits(articles, splits)
        colours = _colours(report.ranking.rows, articles)
        speakers = [row.to_json() | {"colour": colours[row.name]} for row in report.ranking.rows]
        return cls(_in_number_order(articles), speakers, articles_read, marked_wrong)

    @property
    def lang(self) -> str:
        """The language of most of the articles."""
        counts = Counter(article.lang for article in self.articles if article.lang)
        return max(counts, key=counts.__getitem__, default="en")


def _article(result: Result, splits: list[list[Value]]) -> PageArticle:
    name = str(result.article.id)
    extra = {column: cell for column, cell in result.article.extra.items() if column != ARTICLE_TEXT}
    source = citation(extra)
    address = web_address(name)
    if address:
        source.setdefault("url", address)
    cells = {column: str(flat(cell)) for column, cell in extra.items() if cell is not None}
    text, rows = text_and_rows(result)
    return PageArticle(name, result.lang, source, cells, result.has_text, text, rows, splits)


def _column_asked(key: str) -> str:
    """A ranking renames a column that has the name of one of its own."""
    plain = key.removeprefix(PASSED)
    return plain if plain in Ranked.__dataclass_fields__ else key


def _split_values(split: Split, result: Result) -> list[Value]:
    in_article = split.in_article(result)
    return [split.of(statement, in_article) for statement in result.statements]


def _label_splits(articles: Sequence[PageArticle], splits: Sequence[Split]) -> None:
    for number, split in enumerate(splits):
        labels = split.labels(warn=lambda message: None)  # the ranking has warned already
        for article in articles:
            article.splits[number] = [labels.get(value, value) for value in article.splits[number]]


def _colours(ranking: Sequence[Ranked], articles: Sequence[PageArticle]) -> dict[str | None, int]:
    """One colour for each speaker: the one least used by the more quoted speakers who share an article with them."""
    used_in: dict[str | None, list[Counter[int]]] = defaultdict(list)  # for each speaker, each article's colours
    for article in articles:
        used: Counter[int] = Counter()
        for group in {row.group for row in article.rows}:
            used_in[group].append(used)
    colours = {}
    for place, speaker in enumerate(ranking):
        clashes: Counter[int] = Counter()
        for used in used_in[speaker.name]:
            clashes.update(used)
        in_turn = [(place + step) % COLOURS for step in range(COLOURS)]
        colour = min(in_turn, key=clashes.__getitem__)
        for used in used_in[speaker.name]:
            used[colour] += 1
        colours[speaker.name] = colour
    return colours


def _in_number_order(articles: Sequence[PageArticle]) -> list[PageArticle]:
    """The input's order, except that neighbours whose names differ only in numbers go 1, 2, 10 and not 1, 10, 2."""

    def numbers(article: PageArticle) -> list[tuple[int, str]]:
        digits = [number.lstrip("0") for number in _NUMBER.findall(article.id)]
        return [(len(number), number) for number in digits]

    runs = groupby(articles, key=lambda article: _NUMBER.split(article.id))
    return [article for _, run in runs for article in sorted(run, key=numbers)]
