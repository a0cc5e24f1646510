"""The one screen that `make` ends with."""

from collections.abc import Sequence

from experiments.runs.records import Run
from experiments.tables.headlines import MAIN_SCORES
from experiments.tables.numbered import by_product
from experiments.tables.source import BASELINES, RunSet, f1s, mean_score
from experiments.tables.table import Table
from experiments.thesis import reported


def screen(fresh: RunSet, published: RunSet) -> str:
    """This run's main test scores, beside the published ones and the thesis's."""

    def known(system: str) -> Sequence[Run]:
        return published.system(system) if published.has(system) else []

    def row(name: str, values: Sequence[float], counts: object, earlier: Sequence[float], cited: float) -> list[str]:
        return [name, f"{values[0]:.1f}", str(counts), mean_score(earlier) if earlier else "-", f"{cited:.2f}"]

    ours = fresh.system("thesis")
    rows = [
        row(name, f1s(ours, count), ours[0].counts("test", count), f1s(known("thesis"), count), cited)
        for name, count, cited in MAIN_SCORES
    ]
    earlier = [by_product(run).f1 for run in known("thesis")]
    rows.append(row("Whole system, product", [by_product(ours[0]).f1], "", earlier, reported.SYSTEM["thesis"].f1))
    count = "pairs, gold mentions"
    for system, name in BASELINES.items():
        for run in fresh.system(system):
            scores = f1s([run], count), run.counts("test", count), f1s(known(system), count)
            rows.append(row(f"{name}, gold mentions", *scores, reported.SYSTEM[system].f1))
    table = Table("", "", ("Test F1", "This run", "TP/FP/FN", "Published", "Thesis"), rows)
    heading = f"Seed {ours[0].get('seed')} on {fresh.title}. The thesis's figures are cited, on GloboQuotes."
    return f"{heading}\n\n{table.plain()}"
