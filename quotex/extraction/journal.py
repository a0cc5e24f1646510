"""The journal that lets a long run resume."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from quotex.extraction.articles import Article
from quotex.extraction.results import Result
from quotex.support.storage import fingerprint, replacing

JOURNAL_VERSION = 2

Process = Callable[[Iterable[Article]], Iterable[Result]]


class _Entry(NamedTuple):
    offset: int
    command: bytes


class Journal:
    """Finished results, one a line, each under a hash of its text and of the `settings` that made it.

    A run only adds lines, so one with other inputs or another model cannot harm an interrupted one. `command` is
    anything that JSON can hold and that tells such runs apart. The caller sees to it that one run writes at a time.
    """

    def __init__(self, path: Path, settings: Any, command: Any = None) -> None:
        self.path = path
        self.resumed = 0
        self.header = json.dumps({"format": "journal", "version": JOURNAL_VERSION}).encode() + b"\n"
        self._settings = fingerprint(settings)
        self._command = fingerprint([settings, command]).encode()
        self._earlier: dict[bytes, _Entry] | None = None  # what the file held before this run
        self._used: set[bytes] = set()
        self._filled: list[Result] | None = None

    def results(self, articles: Iterable[Article], process: Process) -> Iterator[Result]:
        """Each article's result, in order: the journal's if it has one, and otherwise what `process` gives."""
        earlier = self._read_earlier()
        for is_known, stretch in groupby(articles, lambda article: self._key(article) in earlier):
            if is_known:
                yield from self._recalled(stretch, earlier)
            else:
                yield from self._recorded(process(stretch))

    def finish(self, is_complete: bool) -> int:
        """Delete what a finished run no longer needs, and give the number of results that stay for another run.

        `is_complete` says that every input could be read. If not, the command may have been mistyped.
        """

        def is_still_needed(key: bytes, entry: _Entry) -> bool:
            if entry.command == self._command:
                return key not in self._used and not is_complete
            return key not in self._used or not is_complete

        kept = [entry for key, entry in self._read_earlier().items() if is_still_needed(key, entry)]
        if not kept:
            self.path.unlink(missing_ok=True)
            return 0
        with replacing(self.path) as draft, draft.open("wb") as new, self.path.open("rb") as old:
            new.write(self.header)
            for entry in kept:
                old.seek(entry.offset)
                new.write(old.readline())
        return len(kept)

    def fill(self, articles: Iterable[Article], process: Process) -> None:
        """Go through `results`, and keep them for iterating over the journal."""
        self._earlier = None
        self._filled = list(self.results(articles, process))

    def __iter__(self) -> Iterator[Result]:
        """The results of the last `fill`, or else all that the file has."""
        if self._filled is not None:
            yield from self._filled
            return
        with self.path.open("rb") as file:
            for entry in self._read_earlier().values():
                yield _result_at(file, entry)

    def _key(self, article: Article) -> bytes:
        return fingerprint((self._settings + article.text).encode(errors="surrogatepass")).encode()

    def _recalled(self, articles: Iterable[Article], earlier: dict[bytes, _Entry]) -> Iterator[Result]:
        with self.path.open("rb") as file:
            for article in articles:
                key = self._key(article)
                self._used.add(key)
                self.resumed += 1
                yield replace(_result_at(file, earlier[key]), article=article)

    def _recorded(self, results: Iterable[Result]) -> Iterator[Result]:
        with self.path.open("ab") as file:
            if file.tell() == 0:
                file.write(self.header)
            for result in results:
                file.write(b" ".join([self._command, self._key(result.article), result.to_line()]))
                file.flush()
                yield result

    def _read_earlier(self) -> dict[bytes, _Entry]:
        """Index the file, and cut it at the first line that a kill or a crash left unfinished."""
        if self._earlier is not None:
            return self._earlier
        self._earlier = {}
        if not self.path.exists():
            return self._earlier
        with self.path.open("r+b") as file:
            if file.readline() != self.header:  # another release's results are never mixed with this one's
                file.truncate(0)
                return self._earlier
            offset = len(self.header)
            for line in file:
                if not line.endswith(b"]\n") or b"\0" in line:
                    break
                command, key, _ = line.split(b" ", 2)
                self._earlier[key] = _Entry(offset, command)
                offset += len(line)
            file.truncate(offset)
        return self._earlier


def _result_at(file: BinaryIO, entry: _Entry) -> Result:
    file.seek(entry.offset)
    return Result.from_line(file.readline().split(b" ", 2)[2])
