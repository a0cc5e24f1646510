"""Run jobs, here or on Dask, and store what they made. A finished job runs again only if its inputs change."""

import importlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from experiments.runs import layout
from experiments.runs.records import RECORD, Job, Outcome, provenance
from quotex.corpora.records import write_records
from quotex.scoring import SIGNATURE
from quotex.support import cluster
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, replacing, write_json


@dataclass(frozen=True)
class Runner:
    """How a system is trained and scored.

    Its module has `inputs(job)` and `execute(job, key)`, and may have `prerequisites(job)` and `sources_needed(job)`.
    """

    module: str  # below `experiments`
    seeds: int = 1  # how many are published


SYSTEMS = {
    "thesis": Runner("thesis.thesis_runs", seeds=5),
    "rules": Runner("thesis.thesis_runs"),
    "etl": Runner("thesis.thesis_runs"),
    "sp-wis": Runner("thesis.thesis_runs"),
    "joint": Runner("joint.joint_runs", seeds=3),
    "joint-large": Runner("joint.joint_runs"),
    "teacher": Runner("joint.joint_runs"),
    "mentor": Runner("joint.joint_runs"),
    "textacy": Runner("peers.textacy_runs"),
    "qsample-semimarkov": Runner("peers.qsample_runs"),
}
RUNNERS = {system: row.module for system, row in SYSTEMS.items()}


def runner(job: Job) -> Any:
    """The module that runs the job's system."""
    if job.system not in RUNNERS:
        raise QuotexError(f"There is no system named {job.system!r}. Choose one of: {', '.join(RUNNERS)}.")
    return importlib.import_module(f"experiments.{RUNNERS[job.system]}")


def seeds(job: Job) -> list[Job]:
    """The job once for each published seed of its system."""
    count = SYSTEMS[job.system].seeds if job.system in SYSTEMS else 1
    return [replace(job, seed=seed) for seed in range(count)]


def prerequisites(job: Job) -> list[Job]:
    """The jobs whose files this one reads, and which must therefore run before it."""
    module = runner(job)
    return list(module.prerequisites(job)) if hasattr(module, "prerequisites") else []


def sources_needed(job: Job) -> list[str]:
    """The third-party sources that the job reads, besides those of its corpus."""
    module = runner(job)
    return list(module.sources_needed(job)) if hasattr(module, "sources_needed") else []


def identity(job: Job) -> dict[str, Any]:
    """All that the job's result depends on, and under "key" the hash of that."""
    described = {"system": job.system, "seed": job.seed, "fold": job.fold, "variant": job.variant}
    described |= {"changes": dict(job.changes), "scorer": SIGNATURE, **runner(job).inputs(job)}
    return {"key": fingerprint(described), **described}


def is_done(job: Job, roots: Sequence[Path]) -> bool:
    """Whether one of the results folders `roots` holds a record made from the job's present inputs."""
    key = identity(job)["key"]
    return any(layout.is_current(root / job.folder / RECORD, "run record", key) for root in roots)


def execute(job: Job, key: str) -> Outcome:
    """Run one job, and return what it made. A worker needs the same checkout, corpora and vectors as the client."""
    started = time.monotonic()
    described = identity(job)
    where = provenance()
    if described["key"] != key:
        raise QuotexError(f"A worker has other data, vectors or settings for {job.folder}. Give it the same files.")
    outcome: Outcome = runner(job).execute(job, key)
    heading = {**described, **where, "seconds": round(time.monotonic() - started)}
    for folder, record in outcome.records.items():
        outcome.records[folder] = heading | {"system": folder.parts[1]} | record
    layout.checkpoint(key).unlink(missing_ok=True)
    return outcome


def store(outcome: Outcome) -> None:
    """Write what a job made below `build/`. Records go last, because they mark the job as done."""
    for name, data in outcome.models.items():
        with replacing(layout.fresh_models() / name) as draft:
            draft.write_bytes(data)
    for path, documents in outcome.predictions.items():
        write_records(layout.fresh() / path, documents)
    for folder, record in reversed(outcome.records.items()):
        write_json(layout.fresh() / folder / RECORD, "run record", record)
        print(f"Finished {folder} in {record['seconds']} s", flush=True)


def run(jobs: Sequence[Job], roots: Sequence[Path], force: bool = False, scheduler: str | None = None) -> None:
    """Run the jobs that have no current record below one of `roots`. A single job runs in this process.

    Their prerequisites go first, side by side and once each. `force` does not reach those.
    """
    outdated = [job for job in jobs if force or not is_done(job, roots)]
    if len(outdated) < len(jobs):
        print(f"{len(jobs) - len(outdated)} of {len(jobs)} jobs are up to date; FORCE=1 runs them again.")
    earlier = _prerequisites_of_all(outdated)
    if earlier:
        run(earlier, [layout.fresh()], scheduler=scheduler)  # a published record comes without its model
    pending = [(job, identity(job)["key"]) for job in outdated if job not in earlier]
    if scheduler is None and (len(pending) < 2 or cluster.cores() == 1):
        for job, key in pending:
            store(execute(job, key))
    elif pending:
        with cluster.connect(scheduler, min(len(pending), cluster.cores())) as client:
            from distributed import as_completed

            for future in as_completed([client.submit(execute, job, key, pure=False) for job, key in pending]):
                store(future.result())


def _prerequisites_of_all(jobs: Sequence[Job]) -> list[Job]:
    found: list[Job] = []
    for job in jobs:
        for earlier in prerequisites(job):
            if earlier not in found:
                found.append(earlier)
    return found
