"""The speed of `quotex extract`: against textacy, at start-up, over a whole archive, and against ranking its output."""

import shutil
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

import quotex
from experiments import peers
from experiments.bench import timing
from experiments.runs.data import CONTENT_CORPORA
from quotex import corpora
from quotex.corpora import fakebr, sources
from quotex.extraction.interface import LANGUAGES

_ARTICLES = 40
_EXTRACT = ["-m", "quotex", "extract", "--format", "jsonl"]
_RANK = ["-m", "quotex", "speakers", "--format", "jsonl"]


def measure() -> dict[str, Any]:
    """The extraction part's entries of `bench.json`."""
    files = sorted(sources.locate("fakebr").glob("*.txt"))
    return _on_one_core(files) | {"one_article_seconds": _start_up(files)} | _whole_archive(files)


def _on_one_core(files: Sequence[Path]) -> dict[str, Any]:
    articles = corpora.in_split(corpora.load(CONTENT_CORPORA["en"]), "dev")[:_ARTICLES]
    english = [article.text or "" for article in articles]
    portuguese = [fakebr.read_article(path) for path in files[:: len(files) // _ARTICLES]]
    textacy = peers.textacy_predictor()
    for lang in LANGUAGES:
        quotex.extract("Loading is left out.", lang)
    with threadpool_limits(1):
        times = timing.interleaved(
            {
                "ours": lambda: [quotex.extract(text, "en") for text in english],
                "textacy": lambda: list(map(textacy, articles)),
                "portuguese": lambda: list(map(quotex.extract, portuguese)),
            },
            repeats=5,
        )
    return {
        "extract_vs_textacy": round(times["textacy"].median / times["ours"].median, 2),
        "extraction_words": sum(len(text.split()) for text in english),
        "extraction_seconds": {name: times[name] for name in ("ours", "textacy")},
        "portuguese_words": sum(len(text.split()) for text in portuguese),
        "portuguese_seconds": times["portuguese"],
    }


def _start_up(files: Sequence[Path]) -> float:
    short = min(files, key=lambda path: abs(path.stat().st_size - 2500))
    return statistics.median(timing.in_new_process([*_EXTRACT, str(short)])["seconds"] for _ in range(5))


def _whole_archive(files: Sequence[Path]) -> dict[str, Any]:
    """Extracting, and then ranking the saved output, for a tenth of the files and for them all."""
    everything = files[0].parent
    some = files[::10]
    with tempfile.TemporaryDirectory() as scratch:
        tenth = Path(scratch, "tenth")
        tenth.mkdir()
        for path in some:
            shutil.copy(path, tenth)
        saved_tenth = Path(scratch, "tenth.jsonl")
        saved_whole = Path(scratch, "whole.jsonl")
        # The short run is the noisier, so it is timed before and after the long one.
        before = timing.in_new_process([*_EXTRACT, str(tenth)], output=saved_tenth)
        whole = timing.in_new_process([*_EXTRACT, str(everything)], output=saved_whole)
        after = timing.in_new_process([*_EXTRACT, str(tenth)], output=saved_tenth)
        ranking_tenth = _ranking(saved_tenth)
        ranking_whole = _ranking(saved_whole)
    short = {name: round((before[name] + after[name]) / 2, 2) for name in before}
    return {
        "fakebr_articles": {str(len(some)): short, str(len(files)): whole},
        "fakebr_ranking": {str(len(some)): ranking_tenth, str(len(files)): ranking_whole},
        "rank_vs_extract": round(ranking_whole["seconds"] / whole["seconds"], 3),
    }


def _ranking(saved: Path) -> dict[str, float]:
    """The middle one of three runs, start-up included."""
    runs = [timing.in_new_process([*_RANK, str(saved)]) for _ in range(3)]
    return sorted(runs, key=lambda run: run["seconds"])[1]
