"""`report.html`: one self-contained page. The verdicts and the gap come first, then contents and every table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from experiments.runs import plan
from experiments.tables import pages
from experiments.tables.table import Table, slug_of
from quotex import corpora

_OPENING = ("Verdict", "Gap")


class Entry(NamedTuple):
    address: str
    table: Table


class Part(NamedTuple):
    """One corpus's tables."""

    address: str
    title: str
    entries: list[Entry]


def page(title: str, body: str) -> str:
    """A whole page in the report's style. `body` is HTML."""
    return pages.rendered("page.html", title=title, body=Markup(body))


def report(sections: Mapping[str, Sequence[Table]], seed: int = 0) -> str:
    """The page for each corpus's tables, by its title. The first corpus gives the verdicts that open it."""
    parts = [_part(title, tables) for title, tables in sections.items()]
    opening = [entry for part in parts[:1] for entry in part.entries if entry.table.label in _OPENING]
    corpus = parts[0].address if opening else None
    return pages.rendered(
        "report.html",
        title="Which claims of the thesis hold",
        parts=parts,
        opening=opening,
        opened=[entry.address for entry in opening],
        original=corpus == plan.ORIGINAL,
        stand_in=corpus == plan.STAND_IN,
        invented=corpus == plan.INVENTED,
        seed=seed,
    )


def _part(title: str, tables: Sequence[Table]) -> Part:
    names = {known: name for name, known in corpora.TITLES.items()}
    address = names.get(title) or slug_of(title)
    return Part(address, title, [Entry(f"{address}-{table.slug}", table) for table in tables])
