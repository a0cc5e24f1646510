"""Test scores by kind of quotation, of mention and of distance."""

from collections.abc import Iterator, Sequence

from experiments.runs import uncertainty
from experiments.runs.records import Job, Run
from experiments.tables.source import BASELINES, Batch, Row, RunSet, mean_score, scores, span
from experiments.tables.table import Table
from experiments.thesis import kinds

_CELLS = "A cell has the mean over seeds, its 95% interval, and the counts of seed 0."


def tables(source: RunSet) -> Iterator[Table]:
    """One table for each way of sorting. Until every seed has run, each says so and has no rows."""
    seeds = source.counted(source.seeds("thesis"))
    baselines = [source.counted([Job(source.corpus, system)]) for system in BASELINES]
    for what, make in (("quotation", _quotations), ("mention", _mentions), ("distance", _distances)):
        label = f"By {what}"
        title = f"Scores by kind of {what}, on the test split of {source.title}"
        if seeds.runs:
            yield Table(label, title, *make(seeds.runs, baselines))
        else:
            yield Table(label, title, (), [], f"The seeds are {seeds.not_run}: `make experiments`.")


def _quotations(runs: Sequence[Run], baselines: Sequence[Batch]) -> tuple[list[str], list[Row], str]:
    rows = []
    for kind in kinds.QUOTATIONS:
        if any(run.rows("test", f"spans: {kind}").any() for run in runs):
            ours = [_cell(runs, f"{count}: {kind}", "f1") for count in ("spans", "pairs", "pairs, gold mentions")]
            rows.append([kind, _gold(runs, f"spans: {kind}"), *ours, *_theirs(baselines, f"pairs: {kind}", "f1")])
    columns = ["Quotations", "Gold", "Quotation F1", "Pair F1", "Pair F1, gold mentions"]
    columns += [f"{name}, pair F1" for name in BASELINES.values()]
    note = (
        "A whole sentence begins with a capital, and any other quotation is a fragment. The mark is the token before "
        f"it. Gold and predicted quotations are sorted by the same rules; a kind with neither has no row. {_CELLS}"
    )
    return columns, rows, note


def _mentions(runs: Sequence[Run], baselines: Sequence[Batch]) -> tuple[list[str], list[Row], str]:
    rows = []
    for kind in kinds.MENTIONS:
        rates = [mean_score(scores(runs, f"mentions: {kind}", measure)) for measure in ("precision", "recall")]
        pairs = f"pairs by author: {kind}"
        authored = [_gold(runs, pairs), _cell(runs, pairs, "recall"), *_theirs(baselines, pairs, "recall")]
        rows.append([kind, *rates, _cell(runs, f"mentions: {kind}", "f1"), *authored])
    columns = ["Mentions", "Precision", "Recall", "F1", "Gold pairs with such an author", "Pair recall"]
    columns += [f"{name}, pair recall" for name in BASELINES.values()]
    note = (
        "Mentions are scored as the whole system finds them: among the candidates near its own quotations. One is "
        f"named if the tagger or the labels say so, and pronominal if it is a personal pronoun. {_CELLS}"
    )
    return columns, rows, note


def _distances(runs: Sequence[Run], baselines: Sequence[Batch]) -> tuple[list[str], list[Row], str]:
    rows = []
    for kind in kinds.DISTANCES:
        chained = f"pairs by distance: {kind}"
        helped = f"pairs by distance, gold mentions: {kind}"
        if runs[0].rows("test", chained).any():
            ours = [_cell(runs, count, "recall") for count in (chained, helped)]
            rows.append([kind, _gold(runs, chained), *ours, *_theirs(baselines, helped, "recall")])
    columns = ["Author's distance", "Gold", "Pair recall", "Pair recall, gold mentions"]
    columns += [f"{name}, gold mentions" for name in BASELINES.values()]
    note = f"Distances count gold mentions: -1 is the nearest before the quotation, and +1 the nearest after. {_CELLS}"
    return columns, rows, note


def _gold(runs: Sequence[Run], count: str) -> str:
    counts = runs[0].counts("test", count)
    return str(counts.tp + counts.fn)


def _cell(runs: Sequence[Run], count: str, measure: str) -> str:
    interval = span(*uncertainty.interval([run.rows("test", count) for run in runs], measure))
    return f"{mean_score(scores(runs, count, measure))}; interval {interval} [{runs[0].counts('test', count)}]"


def _theirs(baselines: Sequence[Batch], count: str, measure: str) -> list[str]:
    return [
        f"{scores(batch.runs, count, measure)[0]:.1f} [{batch.runs[0].counts('test', count)}]"
        if batch.runs
        else batch.not_run
        for batch in baselines
    ]
