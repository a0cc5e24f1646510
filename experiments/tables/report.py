"""`results/report.html`: one self-contained page, with the verdict first."""

from collections.abc import Mapping, Sequence
from html import escape

from experiments.tables.table import Table

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 72rem; margin: 0 auto; padding: 1rem }
h2 { margin-top: 3rem; border-bottom: 2px solid #1f6fb2 }
h3 { margin: 2rem 0 .5rem }
nav a { margin-right: 1rem; display: inline-block }
svg { max-width: 100%; height: auto; display: block }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .25rem .6rem;
  border-bottom: 1px solid #ddd; white-space: nowrap }
td.long { white-space: normal; min-width: 13rem }
.verdict + .scroll td { white-space: normal }
.verdict + .scroll td:nth-child(2) { font-weight: 600 }
.note { color: #555; font-size: 14px; max-width: 52rem }
mark { background: #ffe9a8 }
@media (max-width: 40rem) {
  .verdict + .scroll :is(table, tbody, tr, td) { display: block; border: 0; padding: 0 }
  .verdict + .scroll tr { padding: .5rem 0; border-bottom: 1px solid #ddd }
  .verdict + .scroll tr:first-child { display: none }
}
"""
_INTRODUCTION = (
    "A replication of Henriques (2017), <i>Deep Architecture for Quotation Extraction</i>. The thesis's corpus, "
    "GloboQuotes, could not be had, so <b>no figure of the thesis is confirmed or refuted here by experiment</b>. Its "
    "claims are tested on FolhaQuotes, a stand-in that a language model labelled and no person has checked. Figures "
    "marked as reported are cited. Counts are TP/FP/FN."
)
_FIRST = (
    "Verdict",
    "Overview",
    "Audit",
    "Paired tests",
    "Table 5.11",
    "Table 5.12",
    "Table 5.13",
    "Learning curve",
    "Funnel",
)


def page(title: str, body: str) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"<title>{escape(title)}</title><style>{_STYLE}</style>"
    return f'<!doctype html>\n<html lang="en">{head}\n<h1>{escape(title)}</h1>\n{body}</html>\n'


def report(sections: Mapping[str, Sequence[Table]]) -> str:
    links = "".join(f'<a href="#part{number}">{escape(title)}</a>' for number, title in enumerate(sections))
    parts = [f"<p>{_INTRODUCTION}</p>\n<nav>{links}</nav>\n"]
    for number, (title, tables) in enumerate(sections.items()):
        ordered = sorted(tables, key=lambda table: (*_FIRST, table.label).index(table.label))
        parts += [f'<h2 id="part{number}">{escape(title)}</h2>\n', *(table.html() for table in ordered)]
    return page("quotex: which claims hold", "".join(parts))
