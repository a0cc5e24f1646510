"""The command behind the Makefile: `python -m experiments STEP...`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from experiments import steps
from experiments.joint import joint_runs
from experiments.pretraining import pretrain, taggers
from experiments.runs.records import Job
from experiments.steps import Options
from experiments.tables import render, review, studies
from quotex import corpora
from quotex.corpora import download
from quotex.nn import backend
from quotex.support.errors import QuotexError, exit_status

_TRAINING = {"all", "train", "experiments", "grid", "verify", "teacher"}


def _everything(options: Options, given: argparse.Namespace) -> None:
    try:
        steps.data(options.job)
    except download.UnreachableError as error:
        if given.corpus:
            raise
        print(f"quotex: {error}\nquotex: Going on with the invented `sample` corpus instead.", file=sys.stderr)
        options = replace(options, job=replace(options.job, corpus="sample"))
    pretrain.run(options.job.corpus, options.job.settings, given.text)
    (steps.experiments if options.job.corpus == "globoquotes" else steps.train)(options)
    render.run(options.job.corpus, options.job.seed)


def _pretrain(options: Options, given: argparse.Namespace) -> None:
    steps.data(options.job)
    pretrain.run(options.job.corpus, options.job.settings, given.text)


def _taggers() -> None:
    download.fetch(["mac_morpho", "floresta", "uner"])
    taggers.run()


def _check_tables() -> None:
    if stale := render.stale():
        raise QuotexError(f"{len(stale)} generated files, such as {min(stale)}, are stale. Run `make tables`.")


def _bench(parts: str) -> None:
    from experiments.bench import run

    run.run(parts.split())


def _with_data(step: Callable[[Options], int | None]) -> Callable[[Options, argparse.Namespace], int | None]:
    def run(options: Options, given: argparse.Namespace) -> int | None:
        steps.data(options.job, pretraining=False)
        return step(options)

    return run


STEPS: dict[str, Callable[[Options, argparse.Namespace], int | None]] = {
    "all": _everything,
    "data": lambda options, _: steps.data(options.job),
    "pretrain": _pretrain,
    "windows": _with_data(lambda options: steps.windows(options.job)),
    "train": _with_data(steps.train),
    "experiments": _with_data(steps.experiments),
    "grid": lambda options, given: _with_data(lambda o: steps.grid(o, given.grid))(options, given),
    "verify": _with_data(steps.verify),
    "teacher": _with_data(steps.train),
    "qsample": _with_data(steps.train),
    "errors": _with_data(lambda options: review.errors(options.job)),
    "label-check": _with_data(lambda options: review.label_check(options.job.corpus, options.job.seed)),
    "tables": lambda options, _: render.run(options.job.corpus, options.job.seed),
    "check-tables": lambda *_: _check_tables(),
    "audit": lambda *_: print(studies.audit_table().markdown()),
    "publish": lambda *_: steps.publish(),
    "taggers": lambda *_: _taggers(),
    "bench": lambda _, given: _bench(given.parts),
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m experiments", description="See `make help`.")
    parser.add_argument("step", choices=STEPS)
    parser.add_argument("--corpus", choices=corpora.TITLES)
    parser.add_argument("--system", default="thesis")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--scheduler")
    parser.add_argument("--parts", default="")
    parser.add_argument("--force", action="store_true")
    for name in ("settings", "text", "grid"):
        parser.add_argument(f"--{name}", type=lambda value: Path(value).resolve())
    given = parser.parse_args(arguments)
    if given.seed < 0:
        parser.error("the seed must be 0 or more")

    def command() -> int | None:
        system = {"teacher": "teacher", "qsample": "qsample-semimarkov"}.get(given.step, given.system)
        job = Job(given.corpus or "folhaquotes", system, given.seed, settings_file=given.settings, device=given.device)
        if system in ("joint", "teacher", "mentor") and given.step != "errors":
            job = replace(job, corpus=joint_runs.family(job.corpus)[0])
        if given.step in _TRAINING and given.scheduler is None:
            backend.load(given.device)  # fail before the long steps, and not after them
        return STEPS[given.step](Options(job, given.force, given.scheduler), given)

    return exit_status(command)


if __name__ == "__main__":
    sys.exit(main())
