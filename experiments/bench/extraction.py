"""The speed of `quotex extract`: against textacy, at start-up, and over a whole archive."""

import shutil
import statistics
import tempfile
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
_COMMAND = ["-m", "quotex", "extract", "--format", "jsonl"]


def measure() -> dict[str, Any]:
    articles = corpora.in_split(corpora.load(CONTENT_CORPORA["en"]), "dev")[:_ARTICLES]
    words = sum(len((article.text or "").split()) for article in articles)
    textacy = peers.textacy_predictor()
    files = sorted(sources.locate("fakebr").glob("*.txt"))
    portuguese = [fakebr.read_article(path) for path in files[:: len(files) // _ARTICLES]]
    for lang in LANGUAGES:
        quotex.extract("Loading is left out.", lang)
    with threadpool_limits(1):
        times = timing.interleaved(
            {
                "ours": lambda: [quotex.extract(a.text or "", "en") for a in articles],
                "textacy": lambda: list(map(textacy, articles)),
                "portuguese": lambda: list(map(quotex.extract, portuguese)),
            },
            repeats=5,
        )
    shortest = min(files, key=lambda path: abs(path.stat().st_size - 2500))
    start_up = statistics.median(timing.in_new_process([*_COMMAND, str(shortest)])["seconds"] for _ in range(5))
    with tempfile.TemporaryDirectory() as tenth:
        for path in files[::10]:
            shutil.copy(path, tenth)
        # The short run is the noisier, so it is timed before and after the long one.
        before, whole, after = (
            timing.in_new_process([*_COMMAND, folder]) for folder in (tenth, str(files[0].parent), tenth)
        )
    short = {name: round((before[name] + after[name]) / 2, 2) for name in before}
    archive = {str(len(files[::10])): short, str(len(files)): whole}
    return {
        "extract_vs_textacy": round(times["textacy"].median / times["ours"].median, 2),
        "extraction_words": words,
        "extraction_seconds": {name: times[name] for name in ("ours", "textacy")},
        "portuguese_words": sum(len(text.split()) for text in portuguese),
        "portuguese_seconds": times["portuguese"],
        "one_article_seconds": start_up,
        "fakebr_articles": archive,
    }
