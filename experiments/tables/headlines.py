"""The figures that the README and the docs repeat. Each stands between two comments that name it."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from experiments.tables import joint, speed
from experiments.tables.numbered import by_product
from experiments.tables.source import SYSTEMS, RunSet, f1s, spread
from experiments.tables.table import Table
from experiments.thesis import reported


def refreshed(text: str, root: Path) -> str:
    def block(match: re.Match[str]) -> str:
        return f"{match[1]}{_BLOCKS[match[2]](root).grid()}\n{match[3]}"

    return re.sub(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", block, text, flags=re.DOTALL)


def _thesis(root: Path) -> Table:
    source = RunSet(root, "folhaquotes")
    ours, cited = source.system("thesis"), reported.SYSTEM["thesis"].f1
    entries = [
        ("Quotations", reported.QUOTE_TEST["thesis"].f1, ours, "quote"),
        ("Mentions", reported.MENTION_TEST.f1, ours, "mention"),
        ("Attribution (accuracy)", reported.ATTRIBUTION["test"], ours, "attribution"),
        ("**Whole system, counted**", cited, ours, "pairs"),
        *(
            (f"{name} baseline, same mentions", "", source.system(system), "pairs")
            for system, name in list(SYSTEMS.items())[1:]
        ),
    ]
    rows = [
        [name, str(figure), f"{f1s(runs, count)[0]:.1f}", str(runs[0].counts("test", count)), spread(f1s(runs, count))]
        for name, figure, runs, count in entries
    ]
    products = [by_product(run).f1 for run in ours]
    rows.insert(
        4, ["Whole system, as a product of subtask scores", str(cited), f"{products[0]:.1f}", "", spread(products)]
    )
    return Table(
        "", "", ("Test F1", "Thesis, GloboQuotes (cited)", "Here, FolhaQuotes, seed 0", "TP/FP/FN", "Over seeds"), rows
    )


def _joint(root: Path) -> Table:
    rows = []
    for corpus in ("webquotes", "folhaquotes", "polnear"):
        source = RunSet(root, corpus)
        cells = []
        for count in ("direct pairs", "indirect pairs", "names"):
            counts = source.system("joint")[0].counts("test", count)
            size = counts.tp + counts.fn + counts.fp * (count == "names")
            cells.append(
                "" if (corpus, count) == ("polnear", "names") else f"{joint.headline(source, count)} (n = {size:,})"
            )
        rows.append([f"[{source.title}](results/{corpus}/tables.md)", *cells])
    textacy = np.mean(f1s(RunSet(root, "polnear").system("textacy"), "direct pairs"))
    rows.append(["textacy on PolNeAR, same scorer", f"{textacy:.1f}", "", ""])
    return Table("", "", ("Test split", "Direct pairs, F1", "Indirect pairs, F1", "Names right, %"), rows)


_BLOCKS: dict[str, Callable[[Path], Table]] = {"thesis": _thesis, "joint": _joint, **speed.BLOCKS}
