"""The figures that the README and the docs repeat. Each stands between two comments that name it."""

import re
from collections.abc import Callable
from pathlib import Path

from experiments.runs import plan
from experiments.tables import gap, joint, speed
from experiments.tables.numbered import by_product
from experiments.tables.source import BASELINES, Row, RunSet, f1s, spread
from experiments.tables.table import Table
from experiments.thesis import reported
from quotex.support.errors import QuotexError

_BLOCK = re.compile(r"(?P<opening><!-- generated: (?P<name>[^>]+?) -->\n).*?(?P<closing><!-- end -->)", re.DOTALL)
# The label of each main score, its count, and the thesis's figure.
MAIN_SCORES = (
    ("Quotations", "quote", reported.QUOTE_TEST["thesis"].f1),
    ("Mentions", "mention", reported.MENTION_TEST.f1),
    ("Attribution (accuracy)", "attribution", reported.ATTRIBUTION["test"]),
    ("Whole system, counted", "pairs", gap.PRINTED),
)


def refreshed(text: str, root: Path) -> str:
    """A page's text, with each generated block made anew from the results in `root`."""
    blocks: dict[str, Callable[[Path], Table | str]] = {"thesis": _thesis, "gap": _gap, **joint.BLOCKS, **speed.BLOCKS}

    def block(match: re.Match[str]) -> str:
        if match["name"] not in blocks:
            raise QuotexError(f"No generated block is named {match['name']!r}. Choose one of: {', '.join(blocks)}.")
        made = blocks[match["name"]](root)
        content = made if isinstance(made, str) else made.grid()
        return f"{match['opening']}{content}\n{match['closing']}"

    return _BLOCK.sub(block, text)


def _thesis(root: Path) -> Table:
    source = RunSet(root, plan.STAND_IN)

    def row(name: str, cited: float | str, system: str, count: str) -> Row:
        runs = source.system(system)
        values = f1s(runs, count)
        return [name, str(cited), f"{values[0]:.1f}", str(runs[0].counts("test", count)), spread(values)]

    rows = [row(name, cited, "thesis", count) for name, count, cited in MAIN_SCORES]
    rows[-1][0] = f"**{rows[-1][0]}**"
    products = [by_product(run).f1 for run in source.system("thesis")]
    name = "Whole system, as a product of subtask scores"
    rows.append([name, str(gap.PRINTED), f"{products[0]:.1f}", "", spread(products)])
    rows += [row(f"{name} baseline, same mentions", "", system, "pairs") for system, name in BASELINES.items()]
    columns = ("Test F1", "Thesis, GloboQuotes (cited)", "Here, FolhaQuotes, seed 0", "TP/FP/FN", "Over seeds")
    return Table("", "", columns, rows)


def _gap(root: Path) -> str:
    ladder = gap.Ladder.of(RunSet(root, plan.STAND_IN))
    return gap.account(ladder, ladder.network())
