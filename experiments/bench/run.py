"""Run the parts of the benchmark, and keep their results in `results/bench.json`."""

import importlib
from collections.abc import Sequence

from experiments.runs import jobs, layout
from experiments.runs.data import CONTENT_CORPORA, THESIS_CORPUS
from experiments.runs.records import Job, provenance
from experiments.tables import render
from quotex import corpora
from quotex.corpora import download
from quotex.support import cluster
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json, write_json

_TEXTACY = Job(CONTENT_CORPORA["en"], "textacy")
# The sources that each part reads.
PARTS = {
    "training": list(corpora.get(THESIS_CORPUS).sources),
    "extraction": [source for corpus in CONTENT_CORPORA.values() for source in corpora.get(corpus).sources],
    "textacy": jobs.sources_needed(_TEXTACY),
}


def run(parts: Sequence[str]) -> None:
    """Run the parts, or without any the two timings. `textacy` is that peer's score on PolNeAR, and no timing."""
    unknown = set(parts) - PARTS.keys()
    if unknown:
        raise QuotexError(f"The benchmark has no part {unknown.pop()!r}. Choose among: {', '.join(PARTS)}.")
    path = layout.published() / "bench.json"
    where = provenance() | {"cores": cluster.cores()}  # before one part's results make the tree dirty for the next
    for part in parts or ("training", "extraction"):
        download.fetch(PARTS[part])
        if part == "textacy":
            jobs.run([_TEXTACY], [layout.fresh()])
            continue
        print(f"Timing {part}. Leave the machine otherwise idle.", flush=True)
        found = importlib.import_module(f"experiments.bench.{part}").measure()
        found[f"{part}_run"] = where
        print(*(f"  {name}: {value}" for name, value in found.items()), sep="\n")
        earlier = read_json(path, "benchmark", "Delete it.") if path.exists() else {}
        write_json(path, "benchmark", earlier | found)
    render.write_published()
