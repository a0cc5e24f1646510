"""Articles from files, folders and standard input, as a stream. What cannot be read is reported and passed."""

import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quotex.document import folded
from quotex.extraction.articles import Article
from quotex.extraction.interface import LONGEST, check_length
from quotex.formats.read import encoding, tables
from quotex.support.errors import QuotexError

SUFFIXES = {
    **dict.fromkeys([".txt", ".text", ".md"], "txt"),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **dict.fromkeys([".html", ".htm"], "html"),
    **{".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"},
}
# The usual names of columns, the surest first. Two of one rank in one table are ambiguous.
_TEXT_COLUMNS = (
    {"text", "texto"},
    {"body", "content", "full_text", "fulltext", "full text", "article_text", "maintext", "conteudo", "corpo"},
    {"article", "story", "artigo", "materia", "noticia"},
)
_ID_COLUMNS = ({"id"}, {"doc_id", "document_id", "article_id", "_id", "identificador", "codigo"})
_OTHER_FORMATS = {b"%PDF": "a PDF", b"{\\rtf": "an RTF document"}


@dataclass
class Reader:
    report: Callable[[str], None]  # is told of each failure
    warn: Callable[[str], None]
    text_column: str | None = None
    id_column: str | None = None
    kind: str | None = None  # a format for every input, in place of its suffix's

    def read(self, names: Sequence[str]) -> Iterator[Article]:
        for name in names:
            if name == "-":
                with tempfile.NamedTemporaryFile() as copy:
                    shutil.copyfileobj(sys.stdin.buffer, copy)
                    copy.flush()
                    yield from self._file(Path(copy.name), "stdin", self.kind or "txt")
            else:
                for path in self._walk(Path(name)) if Path(name).is_dir() else [Path(name)]:
                    yield from self._file(path, str(path), self.kind or SUFFIXES.get(path.suffix.lower(), "txt"))

    def _walk(self, folder: Path) -> Iterator[Path]:
        """Hidden files, and the lock files that office programs leave, are nobody's articles."""
        try:
            entries = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
        except OSError as error:
            self.report(f"{folder}: {error.strerror}")
            return
        saved_pages = {path.stem for path in entries if SUFFIXES.get(path.suffix.lower()) == "html"}
        unknown = []
        for path in entries:
            if path.is_dir():
                # A browser saves a page's scripts and frames in a folder beside it.
                if not path.is_symlink() and path.name.rpartition("_")[0] not in saved_pages:
                    yield from self._walk(path)
            elif self.kind or path.suffix.lower() in SUFFIXES:
                yield path
            else:
                unknown.append(path.name)
        if unknown:
            self.warn(f"{folder}: {len(unknown)} files of other kinds were not read, such as {unknown[0]}")

    def _file(self, path: Path, name: str, kind: str) -> Iterator[Article]:
        try:
            if kind in ("txt", "html"):
                yield _whole(path, name, kind)
            else:
                rows = _json_rows(path) if kind == "jsonl" else tables.rows(path, kind, self._is_header)
                for where, row in rows:
                    try:
                        yield self._article(row, f"{name}:{where.replace('line ', '').replace('row ', '')}")
                    except QuotexError as error:
                        self.report(f"{name}, {where}: {error}")
        except tables.NoHeaderError as error:
            self.report(f"{name}: {self._no_text_column(str(error))}")
        except (QuotexError, UnicodeError) as error:
            self.report(f"{name}: {error}")
        except OSError as error:
            self.report(f"{name}: {error.strerror}")

    def _is_header(self, names: Sequence[str]) -> bool:
        wanted = {folded(self.text_column)} if self.text_column else set().union(*_TEXT_COLUMNS)
        return any(folded(name) in wanted for name in names if len(name) < 200)

    def _article(self, row: dict[str, Any] | QuotexError, place: str) -> Article:
        if isinstance(row, QuotexError):
            raise row
        text_column = _column(row, self.text_column, _TEXT_COLUMNS, "--text-column")
        id_column = _column(row, self.id_column, _ID_COLUMNS, "--id-column")
        if text_column is None:
            raise QuotexError(self._no_text_column(", ".join(row)))
        if id_column is None and self.id_column:
            raise QuotexError(f"there is no column {self.id_column!r} among {', '.join(row)}; correct --id-column")
        if isinstance(row[text_column], list | dict | bool):
            raise QuotexError(f"{text_column!r} is not a string")
        text = "" if row[text_column] is None else str(row[text_column])
        check_length(len(text))
        given = row[id_column] if id_column else None
        identifier = place if given in (None, "") else given if isinstance(given, int) else str(given)
        return Article(
            identifier, text, {key: value for key, value in row.items() if key not in (text_column, id_column)}
        )

    def _no_text_column(self, seen: str) -> str:
        wanted = f"column {self.text_column!r}" if self.text_column else "text column"
        return f"there is no {wanted} among: {seen}; name it with --text-column"


def _column(columns: Iterable[str], given: str | None, usual: Sequence[set[str]], flag: str) -> str | None:
    if given is not None and given in columns:
        return given
    for names in [{folded(given)}] if given else usual:
        found = [column for column in columns if folded(column) in names]
        found += [column for column in columns if column.removesuffix(" 2") in found and column not in found]
        if len(found) > 1:
            raise QuotexError(f"both {found[0]!r} and {found[1]!r} could be meant; choose one with {flag}")
        if found:
            return found[0]
    return None


def _whole(path: Path, name: str, kind: str) -> Article:
    with encoding.open_text(path) as file:
        text = encoding.check(file.read((4 if kind == "html" else 1) * LONGEST + 1))
    for signature, what in _OTHER_FORMATS.items():
        if text.startswith(signature.decode()):
            raise QuotexError(f"it is {what}; save it as plain text")
    if kind == "txt" or not text.strip():
        check_length(len(text))
        return Article(name, text)
    import trafilatura

    check_length((len(text) + 3) // 4)  # a page is mostly markup
    article = trafilatura.extract(text, include_comments=False)
    if article is None:
        raise QuotexError("no article was found in the page; save its text instead")
    check_length(len(article))
    # Offsets point into this text, which the user does not have, so it goes out with them.
    article = article.replace("\n", "\n\n")
    return Article(name, article, {"article_text": article})


def _json_rows(path: Path) -> Iterator[tables.Row]:
    with encoding.open_text(path) as file:
        if path.suffix.lower() == ".json" and isinstance(whole := _json(file.read()), list | dict):
            items = whole if isinstance(whole, list) else [whole]
            yield from ((f"item {number}", _as_row(item)) for number, item in enumerate(items, 1))
            return
        file.seek(0)
        yield from ((f"line {number}", _as_row(_json(line))) for number, line in enumerate(file, 1) if line.strip())


def _json(text: str) -> Any:
    try:
        # Files that were joined end to end have a BOM where each began.
        return json.loads(encoding.check(text).removeprefix("\ufeff"), parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        return QuotexError(f"it is not JSON ({getattr(error, 'msg', error)})")
    except QuotexError as error:
        return error


def _as_row(item: Any) -> dict[str, Any] | QuotexError:
    return item if isinstance(item, dict | QuotexError) else QuotexError("it is not a JSON object")


def aliases(path: Path) -> dict[str, str]:
    """A table with the columns `alias` and `name`."""
    found: dict[str, str] = {}
    try:
        kind = SUFFIXES.get(path.suffix.lower(), "csv")
        for where, row in tables.rows(path, kind, lambda names: {"alias", "name"} <= set(map(folded, names))):
            if isinstance(row, QuotexError):
                raise QuotexError(f"{where}: {row}")
            cells = {folded(column): str(value or "").strip() for column, value in row.items()}
            if not (cells["alias"] and cells["name"]):
                raise QuotexError(f"{where}: an alias or a name is missing")
            if found.setdefault(folded(cells["alias"]), cells["name"]) != cells["name"]:
                raise QuotexError(f"{where}: {cells['alias']!r} already stands for another name")
    except tables.NoHeaderError:
        raise QuotexError(f"{path} needs a header with the columns alias and name.") from None
    except QuotexError as error:
        raise QuotexError(f"{path}, {error}.") from None
    return found
