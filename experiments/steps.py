"""What each Make target does. A step knows by a hash of its inputs whether it has work to do.

A step imports the training code itself, so that `make tables` needs none of its libraries.
"""

import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from experiments.runs import grids, jobs, layout, plan
from experiments.runs.records import Job, Run
from experiments.tables import on_folds, studies
from experiments.tables.source import RunSet
from quotex import corpora
from quotex.corpora import globoquotes_checks
from quotex.scoring import percent
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import read_json, replacing, write_json


@dataclass(frozen=True)
class Options:
    job: Job
    force: bool = False
    scheduler: str | None = None

    def run(self, wanted: list[Job], accept_published: bool = False) -> None:
        """Run the jobs that have no current record in `build/` or, with `accept_published`, in `results/`."""
        roots = [layout.fresh(), layout.published()] if accept_published else [layout.fresh()]
        jobs.run(wanted, roots, self.force, self.scheduler)


def data(job: Job, pretraining: bool = True) -> None:
    """Fetch the job's corpora. With `pretraining`, the language's unlabelled text is fetched too, if it can be."""
    from experiments.pretraining import texts
    from quotex.corpora import download

    corpus = corpora.get(job.corpus)
    unlabelled = list(texts.READERS.get(corpus.language, {})) if pretraining and job.corpus != plan.INVENTED else []
    download.fetch([*corpus.sources, *jobs.sources_needed(job)], unlabelled)
    print(f"{corpus.title}: {len(corpora.load(job.corpus))} documents")
    checks = _reader_checks(job.corpus)
    if checks:
        print(studies.reader_checks(checks).plain())
    mismatches = [check for check in checks if check["outcome"] != globoquotes_checks.MATCHES]
    if mismatches:
        warning = f"{len(mismatches)} of {len(checks)} checks of the reader differ from the published figures"
        print(f"quotex: {warning}. The run goes on, and its report lists them.", file=sys.stderr)


def _reader_checks(corpus: str) -> list[dict[str, Any]]:
    if corpus != plan.ORIGINAL:
        return []
    documents = corpora.load(corpus)
    parts = {"train": corpora.in_split(documents, "train", "dev"), "test": corpora.in_split(documents, "test")}
    return [check._asdict() for check in globoquotes_checks.check(parts)]


def windows(job: Job) -> None:
    """Cut the thesis's examples from the corpus, and store its statistics."""
    from experiments.thesis import prepared, statistics, thesis_runs
    from quotex.text.vectors import Vectors

    if corpora.language(job.corpus) != "pt":
        raise QuotexError(f"The thesis's system reads Portuguese only. For {job.corpus}, use SYSTEM=joint.")
    vectors = layout.vectors(job.corpus)
    training, development, _ = thesis_runs.division(job)
    _, examples, _ = prepared.examples(job.corpus, training, development, Vectors.load(vectors), job.settings)
    found = statistics.describe(prepared.tagged(job.corpus), job.settings)
    pretraining = read_json(vectors.with_suffix(".json"), "pretraining", "Run `make pretrain`.")
    found["pretraining tokens"] = sum(text["tokens"] for text in pretraining["texts"].values())
    if job.corpus == plan.ORIGINAL:
        found["reader checks"] = _reader_checks(job.corpus)
    write_json(layout.fresh() / job.corpus / "corpus.json", "corpus statistics", found)
    sizes = found["training"]
    for what, target, whole in (
        ("Quotation", "quotations", sizes["quotations"]),
        ("Mention", "authors", sizes["quotations with an author"]),
    ):
        part = sizes[f"{target} among candidates"]
        print(
            f"{what} candidates in train and dev: {sizes[f'{what.lower()} candidates']:,}, "
            f"with {part} of {whole} {target} ({percent(part, whole):.1f}% recall)"
        )
    print("Training examples:", ", ".join(f"{task} {len(part.labels):,}" for task, part in examples.items()))


def train(options: Options) -> None:
    """One run. The baselines take seconds, so they follow the seed of the thesis's network whose mentions they use."""
    job = options.job
    if job.system == "thesis":
        windows(job)
    options.run([job])
    if job.system == "thesis" and job.seed == 0:
        _baselines(options, job, accept_published=False)
    breakdown(job)


def reproduction(options: Options) -> None:
    """The seeds, folds and baselines that the thesis's own tables need."""
    job = replace(options.job, seed=0)
    windows(job)
    options.run(plan.reproduction(job))
    _baselines(options, job, accept_published=False)
    breakdown(job)


def experiments(options: Options) -> None:
    """Every planned run of the system that is neither in `build/` nor published. It can be stopped and resumed."""
    job = replace(options.job, seed=0)
    if job.system != "thesis":
        options.run(jobs.seeds(job), accept_published=True)
        return
    windows(job)
    options.run(plan.networks(job), accept_published=True)
    for network in [job, *plan.gold_names(job)[:1]]:
        _baselines(options, network, accept_published=True)
    breakdown(job)


def _baselines(options: Options, network: Job, accept_published: bool) -> None:
    for baseline in plan.baselines(network):
        replace(options, scheduler=None).run([baseline], accept_published)


def breakdown(job: Job) -> None:
    """Count by kind the test predictions that have not been counted yet, and measure how closely seed 0 fits."""
    if job.corpus not in plan.REPRODUCED or job.system not in ("thesis", *plan.BASELINES):
        return
    from experiments.thesis import fit
    from experiments.thesis.breakdown import refresh

    base = replace(job, system="thesis", seed=0)
    fit.refresh(base)
    for network in [job, *jobs.seeds(base), *plan.gold_names(base)]:
        refresh(network)
    for network in [base, *plan.gold_names(base)[:1]]:
        for baseline in plan.baselines(network):
            refresh(baseline)


def grid(options: Options, path: Path | None) -> None:
    """§5.1: five-fold cross-validation of every combination of the listed values, or else of the L2 grid."""
    points = grids.points(path or plan.L2_GRID)
    folds = [plan.grid_point(replace(options.job, system="thesis"), point) for point in points]
    options.run([job for members in folds for job in members], accept_published=True)
    results = []
    for point, members in zip(points, folds, strict=True):
        runs = [_current(job) for job in members]
        results.append(({count: on_folds.pooled_f1(runs, count) for count in studies.VERIFIED}, point))
    print(f"F1 over the five folds of {corpora.TITLES[options.job.corpus]}, the best whole system first:")
    for scores, point in sorted(results, key=lambda result: -result[0]["pairs"]):
        print(f"  {point}: " + ", ".join(f"{count} {score:.1f}" for count, score in scores.items()))


def _current(job: Job) -> Run:
    root = layout.fresh() if jobs.is_done(job, [layout.fresh()]) else layout.published()
    return Run(root / job.folder)


def verify(options: Options) -> int:
    """Train one seed anew, and return 1 if a score lies outside the published seeds' tolerance."""
    job = replace(options.job, system="thesis")
    published = RunSet(layout.published(), job.corpus)
    if job.corpus not in plan.REPRODUCED or not published.has("thesis"):
        raise QuotexError(f"{published.title} has no published seeds to verify. Use CORPUS={plan.STAND_IN}.")
    limits = studies.tolerances(published)
    windows(job)
    replace(options, force=True).run([job])
    breakdown(job)
    return compare(Run(layout.fresh() / job.folder), limits)


def compare(run: Run, limits: dict[str, tuple[float, float]]) -> int:
    """Print each score beside its limits, a mean and a width, and return 1 if any lies outside them."""
    misses = 0
    for count, (mean, width) in limits.items():
        counts = run.counts("test", count)
        outcome = "within"
        if abs(counts.f1 - mean) > width:
            outcome = "MISSED"
            misses += 1
        print(f"{count}: F1 {counts.f1:.1f} ({counts}), published {mean:.1f} ± {width:.1f}: {outcome}")
    if not misses:
        return 0
    print(f"quotex: {misses} of {len(limits)} scores lie outside their tolerance.", file=sys.stderr)
    return 1


def publish() -> None:
    """Copy what was made on real corpora out of `build/`. Each shipped model goes with its own predictions."""
    from experiments.joint import joint_runs

    copies = {}
    for path in layout.fresh().rglob("*.json*"):
        relative = path.relative_to(layout.fresh())
        if relative.parts[0] != plan.INVENTED and not path.name.startswith("."):
            copies[path] = layout.published() / relative
    for language in {corpus.language for corpus in corpora.CORPORA.values()}:
        for name in (f"{language}.bin", f"{language}.json"):
            copies[paths.build() / "embeddings" / name] = paths.checkout() / "embeddings" / name
    copies[layout.fresh_models() / "taggers-pt.npz"] = paths.MODELS / "taggers-pt.npz"
    for corpus in (plan.STAND_IN, plan.ORIGINAL):
        copies[layout.fresh_models() / layout.model_name(Job(corpus, "thesis"))] = paths.MODELS / f"thesis-{corpus}.npz"
    copies |= joint_runs.shipped_files()
    found = {source: target for source, target in copies.items() if source.exists()}
    if not found:
        raise QuotexError(f"There is nothing in {paths.build()} to publish. Run `make` first.")
    for source, target in found.items():
        with replacing(target) as draft:
            shutil.copyfile(source, draft)
    print(f"Published {len(found)} files.")


def best_on_dev(base: Job, roots: list[Path]) -> Job | None:
    """The seed of a joint model that ships."""
    from experiments.joint import joint_runs

    return joint_runs.best_on_dev(base, roots)
