"""Run the parts of the benchmark, and keep their results in `results/bench.json`."""

import importlib
from collections.abc import Sequence

from experiments.runs import jobs, layout
from experiments.runs.records import Job, provenance
from experiments.tables import render
from quotex.corpora import download
from quotex.support import cluster
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json, write_json

PARTS = {"training": ["mac_morpho"], "extraction": ["polnear", "fakebr"], "textacy": ["polnear", "litbank"]}


def run(parts: Sequence[str]) -> None:
    """`textacy` is that peer's score on PolNeAR, and no timing."""
    if unknown := set(parts) - PARTS.keys():
        raise QuotexError(f"The benchmark has no part {unknown.pop()!r}. Choose among: {', '.join(PARTS)}.")
    path = layout.published() / "bench.json"
    where = provenance() | {"cores": cluster.cores()}  # before one part's results make the tree dirty for the next
    for part in parts or ("training", "extraction"):
        download.fetch(PARTS[part])
        if part == "textacy":
            jobs.run([Job("polnear", "textacy")], [layout.fresh()])
            continue
        print(f"Timing {part}. Leave the machine otherwise idle.", flush=True)
        found = importlib.import_module(f"experiments.bench.{part}").measure()
        found[f"{part}_run"] = where
        print(*(f"  {name}: {value}" for name, value in found.items()), sep="\n")
        write_json(path, "benchmark", (read_json(path, "benchmark", "Delete it.") if path.exists() else {}) | found)
    render.write_published()
