"""What the reader of a format is given, and what it yields."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from quotex.extraction.articles import Article
from quotex.support.errors import QuotexError

TEXT_COLUMN = "article_text"  # where converted text goes out, because offsets point into it

Row = tuple[str, dict[str, Any] | QuotexError]  # where it is, and its cells by column or what is wrong with it
FindHeader = Callable[[Sequence[Sequence[str]]], int | None]  # the header's index among a table's first rows


@dataclass
class Tally:
    read: int = 0  # documents
    passed_over: int = 0  # files, folders and sheets
    failed: int = 0  # files and rows


@dataclass(frozen=True)
class Notices:
    """Tells the user of all that is not simply read, and counts it."""

    report: Callable[[str], None] = lambda message: None
    warn: Callable[[str], None] = lambda message: None
    tally: Tally = field(default_factory=Tally)

    def fail(self, name: str, error: Exception) -> None:
        self.tally.failed += 1
        self.report(f"{name}: {getattr(error, 'strerror', None) or error}")

    def pass_over(self, name: str, reason: str) -> None:
        self.tally.passed_over += 1
        self.warn(f"{name} was passed over: {reason}")


@dataclass
class Allowance:
    """The bytes that an archive, and the archives inside it, may still unpack."""

    left: int


@dataclass(frozen=True)
class Source:
    """A regular file, which may be opened many times. It may be a temporary copy, so messages use `name`."""

    path: Path
    name: str
    suffix: str = ""  # in lower case, with its dot
    notices: Notices = field(default_factory=Notices)
    encoding: str | None = None
    find_header: FindHeader = lambda rows: 0
    is_wanted: Callable[[str], bool] = lambda file_name: True  # asked of the files in an archive
    allowance: Allowance | None = None
    depth: int = 0  # archives around it

    def warn(self, message: str) -> None:
        self.notices.warn(f"{self.name}: {message}")


@dataclass(frozen=True)
class Table:
    rows: Iterator[Row]
    header: Sequence[str] | None = None  # records have none
    sheet: str | None = None  # its name, in a workbook of several


Part = Article | Table | Source


def converted(identifier: str | int, text: str, columns: dict[str, Any] | None = None) -> Article:
    """An article whose text the user does not have as it is read here, so it is also a column."""
    return Article(identifier, text, {TEXT_COLUMN: text, **(columns or {})})


@contextmanager
def reading_as(what: str) -> Iterator[None]:
    """Libraries raise errors of many kinds for a damaged file. Turn them into one that names the format."""
    try:
        yield
    except QuotexError:
        raise
    except Exception as error:
        cause = str(error)[:120] or type(error).__name__
        raise QuotexError(f"it is not a readable {what} ({cause}); save or fetch it again") from None
