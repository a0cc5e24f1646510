"""Quotations and rankings, in each output format."""

import json
import re
import shutil
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any, BinaryIO

from quotex.document import clean
from quotex.extraction.results import Result
from quotex.formats.read.tables import distinct
from quotex.formats.write import pages, sheets
from quotex.speakers.index import Ranked

FORMATS = ("text", "jsonl", "csv", "tsv", "xlsx", "html")
SHEETS = ("csv", "tsv", "xlsx")
COLUMNS = ("document", "kind", "text", "speaker", "speaker_name", "cue", "sentence", "start", "end", "confidence")
_PASSED = "input_"  # before the name of a user's column that is also one of ours


@dataclass(frozen=True)
class Writer:
    file: BinaryIO
    format: str
    warn: Callable[[str], None]
    separator: str = ","

    def quotations(self, results: Callable[[], Iterable[Result]]) -> None:
        """Sheets go through the results twice, because the header needs every passed-through column."""
        if self.format in SHEETS:
            passed = list(dict.fromkeys(column for result in results() for column in result.article.extra))
            rows = (row for result in results() for row in _rows(result, passed))
            self._sheet([*COLUMNS, *distinct(passed, COLUMNS, _PASSED)], rows)
        elif self.format == "html":
            self._text(pages.quotations_page(results()))
        else:
            self._text(map(_json_line if self.format == "jsonl" else _listing, results()))

    def speakers(self, ranking: Sequence[Ranked], unnamed: int) -> None:
        footnote = f"Quotations with no named speaker, which are not ranked: {unnamed}"
        if self.format in SHEETS:
            self._sheet(
                [f.name for f in fields(Ranked)], ([*astuple(row)[:-1], "; ".join(row.also_written)] for row in ranking)
            )
        elif self.format == "html":
            self._text(pages.speakers_page(ranking, footnote))
        elif self.format == "jsonl":
            self._text(json.dumps(asdict(row), ensure_ascii=False) + "\n" for row in ranking)
        else:
            lines = [f"{r.quotations:>10} {r.words:>8} {r.articles:>8}  {_printable(r.name)}\n" for r in ranking]
            self._text(["quotations    words articles  speaker\n", *lines, f"\n{footnote}\n"])

    def _sheet(self, columns: Sequence[str], rows: sheets.Rows) -> None:
        if self.format == "xlsx":
            sheets.write_xlsx(self.file, columns, rows, self.warn)
        else:
            sheets.write_csv(self.file, columns, rows, "\t" if self.format == "tsv" else self.separator)

    def _text(self, parts: Iterable[str]) -> None:
        for part in parts:
            self.file.write(part.encode(errors="backslashreplace"))  # for half an emoji, this is JSON's own escape
            self.file.flush()


def _json_line(result: Result) -> str:
    ours = {"id": result.article.id, "quotes": [quotation.to_json() for quotation in result.quotations]}
    passed = zip(distinct(result.article.extra, ours, _PASSED), result.article.extra.values(), strict=True)
    line = json.dumps(ours | dict(passed), ensure_ascii=False)
    return (
        re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
    )  # some readers split there


def _rows(result: Result, passed: Sequence[str]) -> Iterator[list[Any]]:
    article = result.article
    for statement in result.statements:
        first, cue = statement.pieces[0], next((piece.cue for piece in statement.pieces if piece.cue), None)
        who = [clean(first.speaker.text), first.speaker.name] if first.speaker else [None, None]
        where = [statement.sentence(article.text), first.start, statement.pieces[-1].end]
        what = [article.id, statement.kind, statement.text, *who, cue and clean(cue.text), *where, statement.confidence]
        yield [*what, *map(article.extra.get, passed)]


def _listing(result: Result) -> str:
    width = min(shutil.get_terminal_size().columns, 110)
    lines = [_printable(str(result.article.id))]
    for statement in result.statements:
        speaker = statement.pieces[0].speaker
        who = clean(speaker.text) if speaker else "(no speaker found)"
        who = f"{speaker.name} ({who})" if speaker and speaker.name not in (None, who) else who
        sure = "" if statement.confidence is None else f", {statement.confidence:.2f}"
        said = f"“{statement.text}”" if statement.kind == "direct" else statement.text
        lines.append(f"  {_printable(who)}  [{statement.kind}{sure}]")
        lines.append(textwrap.fill(_printable(said), max(width, 30), initial_indent=" " * 4, subsequent_indent=" " * 4))
    return "\n".join(lines if result.statements else [*lines, "  (no quotations)"]) + "\n\n"


def _printable(text: str) -> str:
    """Control characters in an article must not drive the terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f]", " ", text)
