"""A table, and its forms in Markdown, LaTeX, CSV and HTML."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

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

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}"

    @property
    def slug(self) -> str:
        return re.sub(r"[^a-z0-9.]+", "-", self.label.lower()).strip("-")

    def grid(self) -> str:
        lines = [self.columns, ["---"] * len(self.columns), *self.rows]
        return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)

    def markdown(self) -> str:
        picture = self.figure and f"![{self.title}](figures/{self.slug}.svg)"
        parts = [f"## {self.heading}", picture, self.grid() if self.rows else None, self.note]
        return "\n\n".join(filter(None, parts)) + "\n"

    def latex(self) -> str:
        def text(cell: str) -> str:
            return "".join(_LATEX.get(character, character) for character in cell)

        header, *rows = (" & ".join(map(text, line)) + r" \\" for line in [self.columns, *self.rows])
        lines = [rf"\begin{{table}}\caption{{{text(f'{self.heading}. {self.note}')}}}", r"\resizebox{\linewidth}{!}{%"]
        lines += [rf"\begin{{tabular}}{{{'l' * len(self.columns)}}}", header + r" \hline", *rows]
        return "\n".join([*lines, r"\end{tabular}}\end{table}\clearpage", ""])

    def csv(self) -> str:
        buffer = io.StringIO()
        csv.writer(buffer, lineterminator="\n").writerows([self.columns, *self.rows])
        return buffer.getvalue()

    def html(self) -> str:
        head = "".join(f"<th>{escape(column)}</th>" for column in self.columns)
        body = "".join("<tr>" + "".join(map(_cell, row)) + "</tr>\n" for row in self.rows)
        grid = f'<div class="scroll"><table><tr>{head}</tr>\n{body}</table></div>' if self.rows else ""
        if self.figure and len(self.rows) > 8:
            grid = f"<details><summary>The numbers</summary>{grid}</details>"
        note = self.note and f'<p class="note">{escape(self.note)}</p>'
        return f'<h3 class="{self.slug}">{escape(self.heading)}</h3>\n{self.figure}{grid}{note}\n'


def _cell(text: str) -> str:
    return f"""<td{' class="long"' if len(text) > 40 else ""}>{escape(text)}</td>"""
