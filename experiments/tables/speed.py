"""The tables of docs/speed.md, from `results/bench.json`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from experiments.tables.table import Table
from quotex.support.storage import read_json


def _bench(root: Path) -> dict[str, Any]:
    return read_json(root / "bench.json", "benchmark", "Restore it from git, or run `make bench`.")


def _rounds(root: Path) -> Table:
    bench = _bench(root)
    rows = []
    names = {
        "ours": "Ours",
        "ours, no skipping": "Ours, nothing skipped",
        "pytorch": "PyTorch",
        "floor": "Matrix products alone",
    }
    for key, name in names.items():
        rows.append([name])
        for times in (bench["round_seconds"], bench["inference_seconds"]):
            median, least, most = (1000 * seconds for seconds in times[key])
            rows[-1] += [
                f"{median:.0f} ({least:.0f} to {most:.0f})",
                *(f"{times[key][0] / times[peer][0]:.2f}" for peer in ("pytorch", "floor")),
            ]
    return Table("", "", ("", "Round, ms", "÷ PyTorch", "÷ floor", "Inference, ms", "÷ PyTorch", "÷ floor"), rows)


def _training(root: Path) -> Table:
    bench = _bench(root)
    rows = [
        [f"Start and one round, {state} compile cache", f"{run['seconds']:.0f} s, {run['megabytes']:,} MB"]
        for state, run in bench["compile"].items()
    ]
    rows += [
        [f"Time of {what} at ten times the corpus", f"× {ratio:.2f}"]
        for what, ratio in bench["at_ten_times_the_corpus"].items()
    ]
    rows.append(
        ["Largest relative gap to PyTorch's losses, over three rounds", f"{bench['largest_relative_loss_gap']:g}"]
    )
    return Table(
        "", "", ("", "Measured"), [*rows, _machine(bench["training_run"]), ["Libraries", bench["training_libraries"]]]
    )


def _extraction(root: Path) -> Table:
    bench = _bench(root)

    def speed(name: str, words: int, seconds: list[float]) -> list[str]:
        median, most, least = (words / value for value in seconds)
        return [f"Words a second on one core, {name}", f"{median:,.0f} ({least:,.0f} to {most:,.0f})"]

    rows = [speed(name, bench["extraction_words"], seconds) for name, seconds in bench["extraction_seconds"].items()]
    rows.append(["Ours ÷ textacy's", f"{bench['extract_vs_textacy']:.1f}"])
    if "portuguese_words" in bench:
        rows.append(speed("ours in Portuguese", bench["portuguese_words"], bench["portuguese_seconds"]))
    rows.append(["One short article, start-up included", f"{bench['one_article_seconds']:.2f} s"])
    for key, what in (("fakebr_articles", "all cores"), ("fakebr_ranking", "speakers ranked from saved results")):
        for count, run in bench.get(key, {}).items():
            cost = f"{run['seconds']:.1f} s, {run['megabytes']:.0f} MB in the largest process"
            rows.append([f"{int(count):,} Fake.br articles, {what}", cost])
    if "rank_vs_extract" in bench:
        rows.append(["Time of ranking saved results ÷ time of extracting", f"{bench['rank_vs_extract']:.2f}"])
    return Table("", "", ("", "Measured"), [*rows, _machine(bench["extraction_run"])])


def _machine(run: dict[str, Any]) -> list[str]:
    return ["Machine", f"{run['machine']}, {run['cores']} cores"]


BLOCKS: dict[str, Callable[[Path], Table]] = {"rounds": _rounds, "training": _training, "extraction": _extraction}
