"""What each Make target does. A step knows by a hash of its inputs whether it has work to do."""

import itertools
import shutil
import sys
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from experiments.joint import joint_runs
from experiments.pretraining import texts
from experiments.runs import jobs, layout, plan
from experiments.runs.records import RECORD, Job, Run
from experiments.tables import studies
from experiments.tables.source import RunSet, f1s
from experiments.thesis import prepared, statistics, thesis_runs
from quotex import corpora
from quotex.corpora import download
from quotex.scoring import percent
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint, read_json, replacing, write_json
from quotex.text.vectors import Vectors


@dataclass(frozen=True)
class Options:
    job: Job
    force: bool = False
    scheduler: str | None = None

    def run(self, wanted: list[Job], accept_published: bool = False) -> None:
        roots = [layout.fresh(), *([layout.published()] if accept_published else [])]
        # Mentors go first, so that they train side by side and only once.
        mentored = [job for job in wanted if joint_runs.mentors(job) and (self.force or not jobs.is_done(job, roots))]
        if mentored:
            jobs.run(joint_runs.mentors(mentored[0]), [layout.fresh()], scheduler=self.scheduler)
        jobs.run(wanted, roots, self.force, self.scheduler)


def data(job: Job, pretraining: bool = True) -> None:
    """With `pretraining`, the language's unlabelled text is fetched too, if it can be."""
    needed = list(corpora.get(job.corpus).sources)
    extra = list(texts.READERS[corpora.language(job.corpus)]) if pretraining and job.corpus != "sample" else []
    if job.system != "thesis" and job.system not in thesis_runs.BASELINES:
        needed = [*needed, *jobs.runner(job).sources_needed(job)]
    download.fetch(needed, extra)
    print(f"{corpora.TITLES[job.corpus]}: {len(corpora.load(job.corpus))} documents")


def windows(job: Job) -> None:
    if corpora.language(job.corpus) != "pt":
        raise QuotexError(f"The thesis's system reads Portuguese only. For {job.corpus}, use SYSTEM=joint.")
    vectors = layout.vectors(job.corpus)
    training, development, _ = thesis_runs.division(job)
    _, examples, _ = prepared.examples(job.corpus, training, development, Vectors.load(vectors), job.settings)
    found = statistics.describe(prepared.tagged(job.corpus), job.settings)
    pretraining = read_json(vectors.with_suffix(".json"), "pretraining", "Run `make pretrain`.")
    found["pretraining tokens"] = sum(text["tokens"] for text in pretraining["texts"].values())
    write_json(layout.fresh() / job.corpus / "corpus.json", "corpus statistics", found)
    sizes = found["training"]
    for what, part, whole in (
        ("Quotation", sizes["quotations among candidates"], sizes["quotations"]),
        ("Mention", sizes["authors among candidates"], sizes["quotations with an author"]),
    ):
        proposed, target = sizes[f"{what.lower()} candidates"], "quotations" if what == "Quotation" else "authors"
        print(
            f"{what} candidates in train and dev: {proposed:,}, "
            f"with {part} of {whole} {target} ({percent(part, whole):.1f}% recall)"
        )
    print("Training examples:", ", ".join(f"{task} {len(part.labels):,}" for task, part in examples.items()))


def train(options: Options) -> None:
    job = options.job
    if job.system == "thesis":
        windows(job)
    options.run([job])
    if job.system == "thesis" and job.seed == 0:  # they take seconds, and the tables set them beside it
        for baseline in plan.baselines(job):
            options.run([baseline])


def experiments(options: Options) -> None:
    job = replace(options.job, seed=0)
    if job.system == "thesis":
        windows(job)
        options.run(plan.networks(job), accept_published=True)
        for network in [job, *plan.gold_names(job)[:1]]:
            for baseline in plan.baselines(network):
                replace(options, scheduler=None).run([baseline], accept_published=True)
    else:
        options.run(plan.seeds(job, plan.SEED_COUNTS.get(job.system, 1)), accept_published=True)


def grid(options: Options, path: Path | None) -> None:
    """§5.1: five-fold cross-validation of every combination of the listed values."""
    example = 'a TOML file with lines such as "quote.rate" = [0.1, 1.0]'
    if path is None:
        raise QuotexError(f"Give GRID=file, {example}.")
    try:
        listed = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise QuotexError(f"{path}: {error}. It should be {example}.") from None
    # With or without the quotation marks around a key, TOML means the same here.
    axes = {
        f"{key}.{name}": part
        for key, value in listed.items()
        if isinstance(value, dict)
        for name, part in value.items()
    }
    axes |= {key: value for key, value in listed.items() if not isinstance(value, dict)}
    if not axes or not all(isinstance(values, list) and values for values in axes.values()):
        raise QuotexError(f"{path} must give each setting a list of values. It should be {example}.")
    points = [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]
    folds = [plan.folds(replace(options.job, variant=f"grid-{fingerprint(p)[:8]}", changes=p)) for p in points]
    options.run([job for point in folds for job in point])
    results = []
    for point, members in zip(points, folds, strict=True):
        runs = [Run(layout.fresh() / job.folder) for job in members]
        results.append(({count: np.mean(f1s(runs, count, "validation")) for count in studies.VERIFIED}, point))
    print(f"Mean F1 over five folds of {corpora.TITLES[options.job.corpus]}, the best whole system first:")
    for scores, point in sorted(results, key=lambda result: -result[0]["pairs"]):
        print(f"  {point}: " + ", ".join(f"{count} {score:.1f}" for count, score in scores.items()))


def verify(options: Options) -> int:
    job = replace(options.job, system="thesis")
    limits = studies.tolerances(RunSet(layout.published(), job.corpus))
    replace(options, force=True).run([job])
    return compare(Run(layout.fresh() / job.folder), limits)


def compare(run: Run, limits: dict[str, tuple[float, float]]) -> int:
    misses = 0
    for count, (mean, width) in limits.items():
        counts = run.counts("test", count)
        misses += (missed := abs(counts.f1 - mean) > width)
        print(
            f"{count}: F1 {counts.f1:.1f} ({counts}), published {mean:.1f} ± {width:.1f}: "
            f"{'MISSED' if missed else 'within'}"
        )
    if misses:
        print(f"quotex: {misses} of {len(limits)} scores lie outside their tolerance.", file=sys.stderr)
    return int(misses > 0)


def publish() -> None:
    """Copy what was made on real corpora out of `build/`. Each shipped model goes with its own predictions."""
    copies = {}
    for path in layout.fresh().rglob("*.json*"):
        relative = path.relative_to(layout.fresh())
        if relative.parts[0] != "sample" and not path.name.startswith("."):
            copies[path] = layout.published() / relative
    for name in ("pt.bin", "pt.json", "en.bin", "en.json"):
        copies[paths.build() / "embeddings" / name] = paths.checkout() / "embeddings" / name
    copies[layout.fresh_models() / "taggers-pt.npz"] = paths.MODELS / "taggers-pt.npz"
    copies[layout.fresh_models() / "taught-pt.jsonl.gz"] = paths.checkout() / "experiments" / "taught-pt.jsonl.gz"
    for corpus in ("folhaquotes", "globoquotes"):
        copies[layout.fresh_models() / layout.model_name(Job(corpus, "thesis"))] = paths.MODELS / f"thesis-{corpus}.npz"
    for corpus in ("webquotes", "polnear"):
        if best := best_on_dev(Job(corpus, "joint"), [layout.published(), layout.fresh()]):
            copies[layout.fresh_models() / layout.model_name(best)] = (
                paths.MODELS / f"joint-{corpora.language(corpus)}.npz"
            )
    found = {source: target for source, target in copies.items() if source.exists()}
    if not found:
        raise QuotexError(f"There is nothing in {paths.build()} to publish. Run `make` first.")
    for source, target in found.items():
        with replacing(target) as draft:
            shutil.copyfile(source, draft)
    print(f"Published {len(found)} files.")


def best_on_dev(base: Job, roots: list[Path]) -> Job | None:
    """The seed that ships. A run below a later root replaces the same one below an earlier."""
    scores = {}
    for job in plan.seeds(base, plan.JOINT_SEEDS):
        for folder in (root / job.folder for root in roots):
            if (folder / RECORD).exists():
                scores[job.seed] = max(point["score"] for point in Run(folder).get("curve"))
    return replace(base, seed=max(scores, key=scores.__getitem__)) if scores else None
