"""Quotations and rankings, in each output format."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, BinaryIO

from quotex.extraction.results import Result
from quotex.formats.saved.columns import COLUMNS
from quotex.formats.saved.records import to_record
from quotex.formats.saved.rows import Layout
from quotex.formats.write import listings, sheets
from quotex.formats.write.report import Report
from quotex.speakers.ranking import Ranked, Ranking
from quotex.support.errors import QuotexError

__all__ = ["COLUMNS", "FORMATS", "SHEETS", "Writer", "format_of", "ranking_record"]

FORMATS = ("text", "jsonl", "csv", "tsv", "xlsx", "html")
SHEETS = ("csv", "tsv", "xlsx")
_OTHER_SUFFIXES = {"txt": "text", "htm": "html", "ndjson": "jsonl"}
_RANKING_COLUMNS = [field.name for field in fields(Ranked) if field.name != "by"]
# JSON allows these as they are, but some readers split lines at them, and terminals obey others.
_ESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029]")


def format_of(output: Path, given: str | None = None) -> str:
    """The format that was given, or else the one that the file's suffix names."""
    suffix = output.suffix.lower().removeprefix(".")
    chosen = given or _OTHER_SUFFIXES.get(suffix, suffix)
    if chosen in FORMATS:
        return chosen
    if given:
        raise QuotexError(f"There is no format {given!r}. Choose among {', '.join(FORMATS)}.")
    raise QuotexError(f"The name {output} does not say which format to write. Give --format.")


def ranking_record(row: Ranked) -> dict[str, Any]:
    """A ranking's row with one plain value for each column."""
    return row.to_json() | {"also_written": "; ".join(row.also_written), "merged": listings.merged(row)}


@dataclass(frozen=True)
class Writer:
    file: BinaryIO
    format: str
    warn: Callable[[str], None]
    separator: str = ","
    with_text: bool = False  # whether JSONL and sheets carry each article

    def quotations(self, results: Callable[[], Iterable[Result]]) -> None:
        """Sheets go through the results twice, because the header needs every passed-through column."""
        if self.format in SHEETS:
            layout = Layout.of(results(), self.with_text)
            self._sheet(layout.columns, layout.rows(self._checked_for_text(results())))
        elif self.format == "html":
            self.page(Report.of(results()))
        elif self.format == "jsonl":
            self._text(_json_line(to_record(result, self.with_text)) for result in self._checked_for_text(results()))
        else:
            self._text(map(listings.quotations, results()))

    def ranking(self, ranking: Ranking) -> None:
        """Write a ranking by itself. A page of it has no quotations to lead to, which `page` gives."""
        if self.format in SHEETS:
            rows = (list(ranking_record(row).values()) for row in ranking.shown)
            self._sheet([*_RANKING_COLUMNS, *ranking.by], rows)
        elif self.format == "html":
            from quotex.formats.write import pages

            self._text(pages.speakers_page(ranking.rows, listings.footnote(ranking.unnamed)))
        elif self.format == "jsonl":
            self._text(_json_line(row.to_json()) for row in ranking.shown)
        else:
            self._text(listings.speakers(ranking))

    def speakers(self, ranking: Sequence[Ranked], unnamed: int) -> None:
        """Write a ranking that is given as its rows and its number of quotations with no named speaker."""
        quotations = unnamed + sum(row.quotations for row in ranking)
        self.ranking(Ranking(list(ranking), quotations, unnamed, unmarked_gender=quotations))

    def page(self, report: Report) -> None:
        """Write the HTML page."""
        from quotex.formats.write import pages

        self._text(pages.archive_page(report))

    def _checked_for_text(self, results: Iterable[Result]) -> Iterator[Result]:
        textless = 0
        for result in results:
            if not result.has_text:
                textless += 1
            yield result
        if self.with_text and textless:
            self.warn(f"{textless} articles were saved without their text, so --with-text cannot add it")

    def _sheet(self, columns: Sequence[str], rows: sheets.Rows) -> None:
        if self.format == "xlsx":
            sheets.write_xlsx(self.file, columns, rows, self.warn)
            return
        if self.file.isatty():
            columns = _for_terminal(columns)
            rows = map(_for_terminal, rows)
        sheets.write_csv(self.file, columns, rows, "\t" if self.format == "tsv" else self.separator)

    def _text(self, parts: Iterable[str]) -> None:
        for part in parts:
            self.file.write(part.encode(errors="backslashreplace"))  # for half an emoji, this is JSON's own escape
            self.file.flush()


def _json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False, default=str)
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _for_terminal(cells: Sequence[Any]) -> list[Any]:
    return [listings.harmless(cell) if isinstance(cell, str) else cell for cell in map(sheets.flat, cells)]
