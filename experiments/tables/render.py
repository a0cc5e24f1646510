"""Gather each corpus's tables, and write them out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from experiments.runs import layout
from experiments.tables import content, headlines, joint, numbered, prose, report, studies
from experiments.tables.source import COLUMNS, RunSet
from experiments.tables.table import Table
from quotex.support import paths
from quotex.support.storage import write_text

PUBLISHED = ("folhaquotes", "webquotes", "polnear", "litbank", "quotrees")
_REPRODUCED = ("folhaquotes", "globoquotes", "sample")
_PAGES = ("README.md", "docs/speed.md")
_LEGEND = (
    "Written by `make tables`. Reported figures are cited from Henriques (2017), on GloboQuotes. Obtained ones are "
    "seed {seed}'s, and counts are TP/FP/FN. Intervals resample documents; ± is a standard deviation.\n"
)
_LATEX = r"""\documentclass{{article}}
\usepackage[T1]{{fontenc}}
\usepackage[margin=1cm]{{geometry}}
\usepackage{{graphicx}}
\begin{{document}}
{}\end{{document}}
"""


def tables(source: RunSet) -> Iterator[Table]:
    if source.corpus in _REPRODUCED and source.system("thesis"):
        yield from (studies.verdict(source), studies.overview(source), *numbered.tables(source))
        yield from (*prose.figures(source), prose.numbers(source), studies.audit_table())
        yield from (studies.comparisons(source), studies.ablations(source), studies.funnel(source))
        yield studies.learning_curve(source)
        if source.complete:
            yield from (studies.tolerance_table(source), studies.taggers(source))
    # Only the corpora that this project could read are sure to have had every system run on them.
    optional = replace(source, complete=source.complete and source.corpus in PUBLISHED)
    if optional.system("joint"):
        yield from joint.tables(optional)
    if source.corpus in ("polnear", "webquotes"):
        yield from content.tables(source)


def files(source: RunSet, found: Sequence[Table]) -> dict[Path, str]:
    folder = source.root / source.corpus
    opening = f"# Results on {source.title}\n\n{_LEGEND.format(seed=source.seed)}"
    with_rows = [table for table in found if table.rows]
    return {
        folder / "tables.md": "\n".join([opening, *(table.markdown() for table in found)]),
        folder / "tables.tex": _LATEX.format("".join(table.latex() for table in with_rows)),
        **{folder / "csv" / f"{table.slug}.csv": table.csv() for table in with_rows},
        **{folder / "figures" / f"{table.slug}.svg": table.figure for table in found if table.figure},
    }


def published_files() -> dict[Path, str]:
    root, sections = layout.published(), {}
    written: dict[Path, str] = {}
    extra = ["globoquotes"] if (root / "globoquotes").exists() else []
    for source in (RunSet(root, corpus) for corpus in (*extra, *PUBLISHED)):
        sections[source.title] = list(tables(source))
        written |= files(source, sections[source.title])
    pages = {paths.checkout() / page for page in _PAGES}
    written |= {page: headlines.refreshed(page.read_text(encoding="utf-8"), root) for page in pages}
    return written | {root / "report.html": report.report(sections)}


def stale() -> dict[Path, str]:
    """The generated files that differ from what the records give, with what they should hold."""
    return {
        path: text
        for path, text in published_files().items()
        if not path.exists() or path.read_bytes() != text.encode()
    }


def write_published() -> None:
    for path, text in stale().items():
        write_text(path, text)


def run(corpus: str, seed: int) -> None:
    write_published()
    source = RunSet(layout.fresh(), corpus, complete=False, seed=seed)
    if found := list(tables(source)):
        if corpus in PUBLISHED:
            known = {table.label: table for table in tables(RunSet(layout.published(), corpus))}
            found = [_beside(table, known.get(table.label)) for table in found]
        for path, text in files(source, found).items():
            write_text(path, text)
        print(
            "\n".join(
                table.markdown()
                for table in found
                if table.rows and table.label.startswith(("Table", "Joint", "Content"))
            )
        )
        print(f"This run's tables are in {source.root / corpus / 'tables.md'}")
    print(f"The published tables are in {layout.published()}; start with report.html there.")


def _beside(fresh: Table, published: Table | None) -> Table:
    if published is None or fresh.columns != COLUMNS:
        return fresh
    known = {row[0]: row[COLUMNS.index("Obtained")] for row in published.rows}
    rows = [[*row[:3], known.get(row[0], ""), *row[3:]] for row in fresh.rows]
    return replace(fresh, columns=(*COLUMNS[:3], "Published", *COLUMNS[3:]), rows=rows)
