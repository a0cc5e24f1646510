"""The user's own table of the names that stand for one speaker."""

from collections.abc import Callable, Sequence
from pathlib import Path

from quotex.document import folded
from quotex.formats.read import finding, headers, kinds, tables
from quotex.formats.read.sources import Notices, Source
from quotex.support.errors import QuotexError


def aliases(path: Path, encoding: str | None = None, warn: Callable[[str], None] | None = None) -> dict[str, str]:
    """The name for each folded alias, from a table with the columns `alias` and `name`."""
    notices = Notices(warn=warn) if warn else Notices()
    kind = kinds.SUFFIXES.get(path.suffix.lower(), "csv")
    found: dict[str, str] = {}
    try:
        with finding.regular_file(path) as file:
            source = Source(file, str(path), notices=notices, encoding=encoding, find_header=_find_header)
            for where, row in tables.source_rows(source, kind):
                if isinstance(row, QuotexError):
                    raise QuotexError(f"{where}: {row}")
                cells = {folded(column): str(value or "").strip() for column, value in row.items()}
                if not (cells["alias"] and cells["name"]):
                    raise QuotexError(f"{where}: an alias or a name is missing")
                if found.setdefault(folded(cells["alias"]), cells["name"]) != cells["name"]:
                    raise QuotexError(f"{where}: {cells['alias']!r} already stands for another name")
    except headers.NoHeaderError:
        raise QuotexError(f"{path} needs a header with the columns alias and name.") from None
    except (QuotexError, UnicodeError) as error:
        raise QuotexError(f"{path}, {error}.") from None
    return found


def _find_header(rows: Sequence[Sequence[str]]) -> int | None:
    return headers.first_row(rows, lambda names: {"alias", "name"} <= set(map(folded, names)))
