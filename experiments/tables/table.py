"""A table, and its forms in Markdown, LaTeX, CSV and HTML."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from experiments.tables import pages

_LATEX = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{"±": r"$\pm$", "×": r"$\times$", "λ": r"$\lambda$", "ρ": r"$\rho$", "ε": r"$\epsilon$", "§": r"\S{}"},
    **{"<": "$<$", ">": "$>$", '"': "''"},
}


@dataclass(frozen=True)
class Table:
    label: str  # "Table 5.11", or a name where the thesis has no such table
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    figure: str = ""  # SVG
    summary: str = ""  # what it shows, in plain words, to be read first

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}"

    @property
    def slug(self) -> str:
        return slug_of(self.label)

    def grid(self) -> str:
        """The columns and rows alone, in Markdown."""
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)

    def markdown(self) -> str:
        """A section of `tables.md`."""
        picture = self.figure and f"![{self.title}](figures/{self.slug}.svg)"
        parts = [f"## {self.heading}", self.summary, picture, self.grid() if self.rows else None, self.note]
        return "\n\n".join(filter(None, parts)) + "\n"

    def latex(self) -> str:
        """A `table` environment, scaled to the line's width."""

        def text(cell: str) -> str:
            return "".join(_LATEX.get(character, character) for character in cell)

        header, *rows = (" & ".join(map(text, line)) + r" \\" for line in [self.columns, *self.rows])
        lines = [rf"\begin{{table}}\caption{{{text(f'{self.heading}. {self.note}')}}}", r"\resizebox{\linewidth}{!}{%"]
        lines += [rf"\begin{{tabular}}{{{'l' * len(self.columns)}}}", header + r" \hline", *rows]
        return "\n".join([*lines, r"\end{tabular}}\end{table}\clearpage", ""])

    def csv(self) -> str:
        """The columns and rows alone, as CSV."""
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows([self.columns, *self.rows])
        return buffer.getvalue()

    def html(self) -> str:
        """A section of a page, whose address is the slug."""
        return pages.rendered("table.html", table=self, address=self.slug)

    def plain(self) -> str:
        """The columns and rows alone, lined up for a terminal."""
        lines = [self.columns, *self.rows]
        widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def slug_of(name: str) -> str:
    """A name in a form fit for a file or an address."""
    return re.sub(r"[^a-z0-9.]+", "-", name.lower()).strip("-")
