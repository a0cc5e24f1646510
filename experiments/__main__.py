"""The command behind the Makefile: `python -m experiments STEP...`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from experiments import steps
from experiments.runs import jobs, plan
from experiments.runs.records import Job
from experiments.steps import Options
from experiments.tables import render, review, studies
from quotex import corpora
from quotex.support.errors import QuotexError, exit_status

Step = Callable[[Options, argparse.Namespace], int | None]

_TRAINING = {"all", "train", "experiments", "grid", "verify", "teacher"}
_STEP_SYSTEMS = {"teacher": "teacher", "qsample": "qsample-semimarkov"}


def _everything(options: Options, given: argparse.Namespace) -> None:
    from experiments.pretraining import pretrain
    from quotex.corpora.download import UnreachableError

    try:
        steps.data(options.job)
    except UnreachableError as error:
        if given.corpus:
            raise
        print(f"quotex: {error}\nquotex: Going on with the invented `sample` corpus instead.", file=sys.stderr)
        options = replace(options, job=replace(options.job, corpus=plan.INVENTED))
    job = options.job
    pretrain.run(job.corpus, job.settings, given.text)
    if job.corpus == plan.ORIGINAL and job.system == "thesis":  # its verdicts need every seed
        steps.reproduction(options)
        render.conclude(job.corpus, 0)
    else:
        steps.train(options)
        render.conclude(job.corpus, job.seed)


def _pretrain(options: Options, given: argparse.Namespace) -> None:
    from experiments.pretraining import pretrain

    steps.data(options.job)
    pretrain.run(options.job.corpus, options.job.settings, given.text)


def _taggers() -> None:
    from experiments.pretraining import taggers
    from quotex.corpora import download

    download.fetch(["mac_morpho", "floresta", "uner"])
    taggers.run()


def _check_tables() -> None:
    stale = render.stale()
    if stale:
        raise QuotexError(f"{len(stale)} generated files, such as {min(stale)}, are stale. Run `make tables`.")


def _bench(parts: str) -> None:
    from experiments.bench import run

    run.run(parts.split())


def _with_data(step: Callable[[Options], int | None]) -> Step:
    def run(options: Options, given: argparse.Namespace) -> int | None:
        steps.data(options.job, pretraining=False)
        return step(options)

    return run


def _grid(options: Options, given: argparse.Namespace) -> None:
    steps.data(options.job, pretraining=False)
    steps.grid(options, given.grid)


STEPS: dict[str, Step] = {
    "all": _everything,
    "data": lambda options, _: steps.data(options.job),
    "pretrain": _pretrain,
    "windows": _with_data(lambda options: steps.windows(options.job)),
    "train": _with_data(steps.train),
    "experiments": _with_data(steps.experiments),
    "grid": _grid,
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
    "breakdown": _with_data(lambda options: steps.breakdown(options.job)),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one step, and return the exit status."""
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
    return exit_status(lambda: _run(given))


def _run(given: argparse.Namespace) -> int | None:
    system = _STEP_SYSTEMS.get(given.step, given.system)
    corpus = given.corpus or plan.STAND_IN
    if jobs.RUNNERS.get(system) == jobs.RUNNERS["joint"] and given.step not in ("errors", "label-check"):
        corpus = corpora.get(corpus).family  # one run learns from a whole family, and is named for it
    if given.step in _TRAINING and given.scheduler is None:
        from quotex.nn import backend

        backend.load(given.device)  # fail before the long steps, and not after them
    job = Job(corpus, system, given.seed, settings_file=given.settings, device=given.device)
    return STEPS[given.step](Options(job, given.force, given.scheduler), given)


if __name__ == "__main__":
    sys.exit(main())
