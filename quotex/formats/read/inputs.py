"""Articles from files, folders and standard input, as a stream. What cannot be read is reported and passed."""

import csv
import importlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from quotex.extraction.articles import Article
from quotex.formats.read import encoding, finding, headers, kinds
from quotex.formats.read.alias_lists import aliases
from quotex.formats.read.columns import Columns
from quotex.formats.read.kinds import SUFFIXES
from quotex.formats.read.sources import Notices, Part, Source, Table, Tally
from quotex.support.errors import QuotexError

__all__ = ["SUFFIXES", "Reader", "Saved", "Tally", "aliases"]

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # Office also wraps a file in this format to encrypt it
Record = tuple[str, dict[str, Any]]  # a row that could be read


@dataclass(frozen=True)
class Saved:
    """How to tell quotex's own output from articles, and how to load it."""

    recognises: Callable[[Mapping[str, Any]], bool]  # is given the first record, or a header as keys without values
    load: Callable[[str, Iterator[Record]], Iterable[Any]]  # is given the file's name; may yield a row's QuotexError


@dataclass
class Reader:
    report: Callable[[str], None]  # is told of each failure
    warn: Callable[[str], None]
    text_column: str | None = None
    id_column: str | None = None
    kind: str | None = None  # a format for every input, in place of its suffix's
    encoding: str | None = None  # of every text file, in place of the one that is detected
    saved: Saved | None = None
    tally: Tally = field(default_factory=Tally)

    def __post_init__(self) -> None:
        if self.encoding:
            encoding.check_name(self.encoding)
        if self.kind and self.kind not in kinds.NAMES:
            raise QuotexError(f"There is no input format {self.kind!r}. Choose from {', '.join(kinds.NAMES)}.")

    def read(self, names: Sequence[str]) -> Iterator[Any]:
        """An `Article` for each document, in order. From quotex's own output, whatever `saved` loads."""
        for path in finding.Finder(self._notices, self._is_wanted).files(names):
            name = str(path) if path else finding.STDIN
            suffix = Path(name).suffix.lower()
            try:
                with finding.regular_file(path) as file:
                    source = Source(
                        file, name, suffix, self._notices, self.encoding, self._find_header, self._is_wanted
                    )
                    for document in self._documents(source):
                        self.tally.read += 1
                        yield document
            except OSError as error:
                self._notices.fail(name, error)

    def files(self, names: Sequence[str]) -> dict[str, os.stat_result]:
        """Every file and folder that `read` would open, for `os.path.samestat`. Nothing is read or reported."""
        finder = finding.Finder(Notices(), self._is_wanted)
        list(finder.files(names))
        return finder.found

    @property
    def _notices(self) -> Notices:
        return Notices(self.report, self.warn, self.tally)

    @property
    def _columns(self) -> Columns:
        return Columns(self.text_column, self.id_column)

    def _is_wanted(self, file_name: str) -> bool:
        if self.kind and not kinds.FORMATS[self.kind].is_archive:
            return True
        return kinds.is_known(file_name)

    def _is_saved(self, first: Mapping[str, Any]) -> bool:
        return self.saved is not None and self.saved.recognises(first)

    def _find_header(self, rows: Sequence[Sequence[str]]) -> int | None:
        ours = headers.first_row(rows, lambda names: self._is_saved(dict.fromkeys(names)))
        return self._columns.find_header(rows) if ours is None else ours

    def _documents(self, source: Source) -> Iterator[Any]:
        try:
            for part in self._parts(source):
                if isinstance(part, Article):
                    yield part
                elif isinstance(part, Table):
                    yield from self._table(source, part)
                else:
                    yield from self._documents(part)
        except headers.NoHeaderError as error:
            self._notices.fail(source.name, self._columns.no_text_column(str(error)))
        except UnicodeError as error:
            self._notices.fail(source.name, QuotexError(f"it does not fit its encoding ({error}); give --encoding"))
        except (QuotexError, OSError) as error:
            self._notices.fail(source.name, error)

    def _parts(self, source: Source) -> Iterator[Part]:
        with source.path.open("rb") as file:
            start = file.read(8)
        if start.startswith(_OLD_OFFICE):
            raise QuotexError("it is encrypted, or an older Office file; save it as .docx or .xlsx, with no password")
        asked = self.kind
        if source.depth and asked and kinds.FORMATS[asked].is_archive:
            asked = None
        kind = kinds.choose(start, source.suffix, asked) or self._saved_kind(source) or "txt"
        module, _, function = kinds.FORMATS[kind].reader.partition(":")
        return getattr(importlib.import_module(f"{__package__}.{module}"), function)(source)

    def _saved_kind(self, source: Source) -> str | None:
        """Output that is piped back in has no suffix, so its first line must tell."""
        if self.saved is None:
            return None
        with source.path.open(encoding="utf-8-sig", errors="replace") as file:
            line = file.readline(1 << 26)
        with suppress(ValueError, RecursionError):
            record = json.loads(line)
            if isinstance(record, dict) and self._is_saved(record):
                return "jsonl"
        for separator in headers.SEPARATORS:
            names = next(csv.reader([line[:10_000]], delimiter=separator), [])
            if self._is_saved(dict.fromkeys(names)):
                return "csv"
        return None

    def _table(self, source: Source, table: Table) -> Iterator[Any]:
        records = self._readable(source, table)
        first = next(records, None)
        if first is None:
            return
        records = chain([first], records)
        if not (self.saved and self._is_saved(dict.fromkeys(table.header) if table.header else first[1])):
            yield from self._columns.articles(source, records)
            return
        for loaded in self.saved.load(source.name, records):
            if isinstance(loaded, QuotexError):
                self._notices.fail(source.name, loaded)
            else:
                yield loaded

    def _readable(self, source: Source, table: Table) -> Iterator[Record]:
        is_empty = True
        for where, row in table.rows:
            is_empty = False
            if isinstance(row, QuotexError):
                self._notices.fail(f"{source.name}, {where}", row)
            else:
                yield where, row
        if is_empty:
            sheet = f", sheet {table.sheet!r}" if table.sheet else ""
            self._notices.pass_over(source.name + sheet, "it has no rows")
