"""Run jobs, here or on Dask, and store what they made. A finished job runs again only if its inputs change."""

import importlib
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from experiments.runs import layout
from experiments.runs.records import RECORD, Job, Outcome, provenance
from quotex.corpora.records import write_records
from quotex.scoring import SIGNATURE
from quotex.support import cluster
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, replacing, write_json

# Each runner has `inputs(job)` and `execute(job, key)`.
RUNNERS = {
    **dict.fromkeys(["thesis", "rules", "etl", "sp-wis"], "thesis.thesis_runs"),
    **dict.fromkeys(["joint", "teacher", "mentor", "textacy"], "joint.joint_runs"),
    "qsample-semimarkov": "peers.qsample_runs",
}


def runner(job: Job) -> Any:
    if job.system not in RUNNERS:
        raise QuotexError(f"There is no system named {job.system!r}. Choose one of: {', '.join(RUNNERS)}.")
    return importlib.import_module(f"experiments.{RUNNERS[job.system]}")


def identity(job: Job) -> dict[str, Any]:
    described = {"system": job.system, "seed": job.seed, "fold": job.fold, "variant": job.variant}
    described |= {"changes": dict(job.changes), "scorer": SIGNATURE, **runner(job).inputs(job)}
    return {"key": fingerprint(described), **described}


def is_done(job: Job, roots: Sequence[Path]) -> bool:
    key = identity(job)["key"]
    return any(layout.is_current(root / job.folder / RECORD, "run record", key) for root in roots)


def execute(job: Job, key: str) -> Outcome:
    """What a worker does. It needs the same checkout, corpora and vectors as the client."""
    started, described, where = time.monotonic(), identity(job), provenance()
    if described["key"] != key:
        raise QuotexError(f"A worker has other data, vectors or settings for {job.folder}. Give it the same files.")
    outcome: Outcome = runner(job).execute(job, key)
    heading = {**described, **where, "seconds": round(time.monotonic() - started)}
    for folder, record in outcome.records.items():
        outcome.records[folder] = heading | {"system": folder.parts[1]} | record
    layout.checkpoint(key).unlink(missing_ok=True)
    return outcome


def store(outcome: Outcome) -> None:
    """Records go last, because they mark the job as done."""
    for name, data in outcome.models.items():
        with replacing(layout.fresh_models() / name) as draft:
            draft.write_bytes(data)
    for path, documents in outcome.predictions.items():
        write_records(layout.fresh() / path, documents)
    for folder, record in reversed(outcome.records.items()):
        write_json(layout.fresh() / folder / RECORD, "run record", record)
        print(f"Finished {folder} in {record['seconds']} s", flush=True)


def run(jobs: Sequence[Job], roots: Sequence[Path], force: bool = False, scheduler: str | None = None) -> None:
    """Run the jobs that have no current record below one of `roots`. A single job runs in this process."""
    pending = [(job, identity(job)["key"]) for job in jobs if force or not is_done(job, roots)]
    if len(pending) < len(jobs):
        print(f"{len(jobs) - len(pending)} of {len(jobs)} jobs are up to date; FORCE=1 runs them again.")
    if scheduler is None and (len(pending) < 2 or cluster.cores() == 1):
        for job, key in pending:
            store(execute(job, key))
    elif pending:
        with cluster.connect(scheduler, min(len(pending), cluster.cores())) as client:
            from distributed import as_completed

            for future in as_completed([client.submit(execute, job, key, pure=False) for job, key in pending]):
                store(future.result())
