"""Gather each corpus's tables, and write them out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from experiments.runs import layout, plan
from experiments.runs.records import RECORD
from experiments.tables import (
    by_kind,
    content,
    gap,
    headlines,
    histograms,
    joint,
    numbered,
    on_folds,
    prose,
    report,
    studies,
    summary,
    verdicts,
)
from experiments.tables.source import COLUMNS, RunSet
from experiments.tables.table import Table
from quotex import corpora
from quotex.support import paths
from quotex.support.storage import write_text

_REPORT = "report.html"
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


def corpora_with_runs(root: Path) -> tuple[str, ...]:
    """The corpora that have a run below a results folder, those of the thesis's tables first."""
    ordered = dict.fromkeys([*plan.REPRODUCED, *corpora.CORPORA])
    return tuple(corpus for corpus in ordered if any((root / corpus).glob(f"*/*/{RECORD}")))


PUBLISHED = corpora_with_runs(layout.published())


def tables(source: RunSet) -> Iterator[Table]:
    """Every table that the corpus's runs give, in the order of the report."""
    if _has_reproduction(source):
        yield from _reproduction(source)
    # Whoever publishes runs on the thesis's own corpus need not have run every other system on it.
    others = replace(source, complete=False) if source.corpus == plan.ORIGINAL else source
    if others.has("joint") and others.system("joint"):
        yield from joint.tables(others)
    yield from content.tables(others)


def _has_reproduction(source: RunSet) -> bool:
    return source.corpus in plan.REPRODUCED and source.has("thesis") and bool(source.system("thesis"))


def _reproduction(source: RunSet) -> Iterator[Table]:
    where, *by_order = gap.tables(source)
    yield verdicts.table(source)
    yield where
    checks = source.statistics().get("reader checks")
    if checks:
        yield studies.reader_checks(checks)
    yield from sorted([*numbered.tables(source), *histograms.figures(source)], key=_place_in_thesis)
    yield prose.numbers(source)
    yield studies.audit_table()
    yield studies.overview(source)
    yield studies.comparisons(source)
    yield from by_order
    yield from by_kind.tables(source)
    yield studies.funnel(source)
    yield studies.fit(source)
    yield from on_folds.tables(source)
    yield studies.ablations(source)
    yield studies.learning_curve(source)
    if source.complete:
        yield studies.tolerance_table(source)
        yield studies.taggers(source)


def _place_in_thesis(table: Table) -> tuple[int, float]:
    if table.label == "Table 3.1":  # the one chapter that has both: its table stands before figure 3.4
        return 3, 3.5
    chapter, number = table.label.split()[1].split(".")
    return int(chapter), int(number)


def files(source: RunSet, found: Sequence[Table]) -> dict[Path, str]:
    """The text of each file in the corpus's folder: Markdown, LaTeX, CSV and SVG."""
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
    """The text of every generated file of the checkout, the README and the docs among them."""
    root = layout.published()
    sections = {}
    written: dict[Path, str] = {}
    for corpus in corpora_with_runs(root):
        source = RunSet(root, corpus)
        found = list(tables(source))
        if found:
            sections[source.title] = found
            written |= files(source, found)
    for page in [paths.checkout() / "README.md", *sorted((paths.checkout() / "docs").glob("*.md"))]:
        written[page] = headlines.refreshed(page.read_bytes().decode(), root)
    written[root / _REPORT] = report.report(sections)
    return written


def stale() -> dict[Path, str]:
    """The generated files that differ from what the records give, with what they should hold."""
    return {
        path: text
        for path, text in published_files().items()
        if not path.exists() or path.read_bytes() != text.encode()
    }


def write_published() -> None:
    """Bring the checkout's generated files up to date."""
    for path, text in stale().items():
        write_text(path, text)


def write_fresh(source: RunSet) -> list[Table]:
    """Write the tables and the report of the runs in `build/`, and return the tables."""
    found = list(tables(source))
    if not found:
        return []
    published = RunSet(layout.published(), source.corpus)
    if _has_reproduction(source) and _has_reproduction(published):
        known = {table.label: table for table in [*numbered.tables(published), prose.numbers(published)]}
        found = [_beside(table, known.get(table.label)) for table in found]
    for path, text in files(source, found).items():
        write_text(path, text)
    write_text(source.root / _REPORT, report.report({source.title: found}, source.seed))
    return found


def run(corpus: str, seed: int) -> None:
    """`make tables`: write all tables, and print those of the fresh runs."""
    write_published()
    found = write_fresh(RunSet(layout.fresh(), corpus, complete=False, seed=seed))
    for table in found:
        if table.rows and table.label.startswith(("Table", "Joint", "Content")):
            print(table.markdown())
    _say_where(corpus, found)


def conclude(corpus: str, seed: int) -> None:
    """The end of `make`: write the fresh runs' tables, and print one screen."""
    source = RunSet(layout.fresh(), corpus, complete=False, seed=seed)
    found = write_fresh(source)
    if _has_reproduction(source):
        print(f"\n{summary.screen(source, RunSet(layout.published(), corpus))}\n")
    _say_where(corpus, found)


def _say_where(corpus: str, fresh: Sequence[Table]) -> None:
    if fresh:
        print(f"This run's report is {layout.fresh() / _REPORT}")
        print(f"This run's tables are in {layout.fresh() / corpus / 'tables.md'}")
    print(f"The published report is {layout.published() / _REPORT}")


def _beside(fresh: Table, published: Table | None) -> Table:
    if published is None or fresh.columns != COLUMNS:
        return fresh
    known = {row[0]: row[COLUMNS.index("Obtained")] for row in published.rows}
    rows = [[*row[:3], known.get(row[0], ""), *row[3:]] for row in fresh.rows]
    return replace(fresh, columns=(*COLUMNS[:3], "Published", *COLUMNS[3:]), rows=rows)
