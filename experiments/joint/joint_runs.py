"""One run of the small joint model, which is scored on every corpus of its family, or of its teacher."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from experiments.joint import large, material, teacher
from experiments.runs import jobs, layout
from experiments.runs.data import data_hash, is_invented
from experiments.runs.evaluation import author_rule, scored, speaker_counts
from experiments.runs.records import LONG_DEV, RECORD, Job, Outcome, Run
from quotex import corpora, systems
from quotex.corpora.records import KINDS
from quotex.joint.model import Model, shipped_path
from quotex.joint.recipe import Recipe
from quotex.joint.train import patterns
from quotex.scoring import total
from quotex.support import paths
from quotex.support.storage import fingerprint
from quotex.text.lang import RELEASED, WordLists
from quotex.text.lang import get as language_record
from quotex.text.vectors import Vectors

FAMILIES = tuple(material.families().values())
RECIPES = {
    ("joint", material.NAMED["pt"]): Recipe(
        units=96, taught_epochs=4, epochs=4, dropout=0.2, rate=0.004, patterns=1500, unmarked_repeats=1
    ),
    ("joint", material.NAMED["en"]): Recipe(
        units=64, taught_epochs=4, epochs=4, dropout=0.12, rate=0.005, patterns=1500
    ),
}
_INVENTED_RECIPE = Recipe(epochs=40, batch_tokens=400)
_LARGE = (large.SYSTEM, "mentor")  # the large model has taken the mentors' place


def family(corpus: str) -> tuple[str, ...]:
    """The corpora that one run learns from or is scored on. The first names the run."""
    return material.families()[corpora.get(corpus).family]


def recipe(job: Job) -> Recipe:
    """The job's sizes and schedule."""
    usual = large.RECIPE if job.system != "joint" else _INVENTED_RECIPE if is_invented(job.corpus) else Recipe()
    return replace(RECIPES.get((job.system, family(job.corpus)[0]), usual), **job.changes)


def is_taught(job: Job) -> bool:
    """Whether the job learns from the teacher's silver labels."""
    return job.system == "joint" and _has_names(job) and recipe(job).taught_epochs > 0


def prerequisites(job: Job) -> list[Job]:
    """The teacher is the large model, which is trained before it labels. The silver labels themselves are committed."""
    return [replace(job, system=large.SYSTEM)] if job.system == "teacher" else []


def mentors(job: Job) -> list[Job]:
    """The same as `prerequisites`."""
    return prerequisites(job)


def sources_needed(job: Job) -> list[str]:
    """The third-party sources of every corpus that the job reads."""
    read = [corpora.get(corpus) for corpus in _corpora(job)]
    added = [
        source for corpus in read if corpus.has_names for source in material.ADDED_SOURCES.get(corpus.language, ())
    ]
    return sorted({source for corpus in read for source in corpus.sources}.union(added))


def inputs(job: Job) -> dict[str, Any]:
    """All that a run's result depends on, code aside."""
    found: dict[str, Any] = {"data": [data_hash(corpus) for corpus in _corpora(job)], "recipe": asdict(recipe(job))}
    languages = sorted({corpora.language(corpus) for corpus in _corpora(job)})
    lists = [WordLists.of(language_record(lang)) for lang in languages]
    found["word lists"] = [fingerprint(own.to_json()) for own in lists if own != RELEASED]
    if job.system != "joint" or _has_names(job):
        found["invented text"] = [material.invented_hash(lang) for lang in languages]
        found["added articles"] = [fingerprint(material.added_path(lang).read_bytes()) for lang in languages]
    if job.system == "joint" and _has_names(job) and material.long_path(languages[0]).exists():
        found["long articles"] = fingerprint(material.long_path(languages[0]).read_bytes())
    if recipe(job).patterns:
        found["patterns"] = [fingerprint(patterns.source(lang)) for lang in languages]
    if job.system == "joint":
        found["vectors"] = fingerprint(Vectors.load(layout.vectors(job.corpus)).matrix.tobytes())
    if is_taught(job):
        found["taught"] = fingerprint(teacher.labels_path(corpora.language(job.corpus)).read_bytes())
    return found


def execute(job: Job, key: str) -> Outcome:
    """Train and score a model, or let the teacher label articles."""
    if job.system in _LARGE:
        return large.execute(job, recipe(job), layout.checkpoint(key))
    if job.system == "teacher":
        return teacher.execute(job, Model.load(layout.fresh_models() / large.FILE))
    return _small(job, layout.checkpoint(key))


def best_on_dev(base: Job, roots: Sequence[Path]) -> Job | None:
    """The seed that ships. A run below a later root replaces the same one below an earlier."""
    scores = {}
    for job in jobs.seeds(replace(base, corpus=family(base.corpus)[0])):
        for folder in (root / job.folder for root in roots):
            if (folder / RECORD).exists():
                scores[job.seed] = _dev_score(job, Run(folder))
    return replace(base, seed=max(scores, key=scores.__getitem__)) if scores else None


def shipped_files() -> dict[Path, Path]:
    """Where each model and each file of silver labels is made, and where it is published."""
    copies = {layout.fresh_models() / large.FILE: paths.MODELS / systems.LARGE_FILE}
    for lang, corpus in material.NAMED.items():
        copies[layout.fresh_models() / teacher.file_name(lang)] = teacher.published_path(lang)
        if best := best_on_dev(Job(corpus, "joint"), [layout.published(), layout.fresh()]):
            copies[layout.fresh_models() / layout.model_name(best)] = shipped_path(lang)
    return copies


def _dev_score(job: Job, run: Run) -> float:
    """The finished model's named F1 on its `dev` splits, or for a corpus without names, its best epoch's score."""
    if not _has_names(job):
        return max(point["score"] for point in run.get("curve"))
    splits = [split for split in ("dev", LONG_DEV) if split in run.content]
    return sum(total(run.counts(split, f"{kind} named") for split in splits).f1 for kind in KINDS) / len(KINDS)


def _corpora(job: Job) -> list[str]:
    heads = [job.corpus] if job.system == "joint" else material.NAMED.values()
    return [corpus for head in heads for corpus in family(head)]


def _has_names(job: Job) -> bool:
    return family(job.corpus)[0] in material.NAMED.values()


def _small(job: Job, checkpoint: Path) -> Outcome:
    from quotex.joint.train import finishing, pipeline
    from quotex.joint.train.data import TrainingData
    from quotex.nn.graphs import Graphs

    lang = corpora.language(job.corpus)
    own = material.of_family(family(job.corpus))
    taught = teacher.taught(lang) if is_taught(job) else []
    model = Model.untrained(lang, Vectors.load(layout.vectors(job.corpus)), recipe(job), job.seed)
    if _has_names(job):
        own = material.with_long_articles(own, lang)
    else:  # such labels cannot teach the linker
        model = replace(model, speakers=Model.load(shipped_path(lang)).speakers)
    model = finishing.with_linker(model, [document for document in own.training if document.id in own.complete])
    complete = own.complete | {document.id for document in taught}
    data = TrainingData(model, own.training, taught, recipe(job), job.seed, complete=complete)
    rule = author_rule(job.corpus)
    development = [document for members in own.development.values() for document in members]

    def score(model: Model) -> dict[str, float]:
        return material.development_scores(own.development, model.predict)

    model, curve = pipeline.trained(Graphs(job.device), data, development, score, rule, checkpoint)
    documents = {corpus: corpora.load(corpus) for corpus in family(job.corpus)}
    outcome = scored(job, documents, model.predict, ("dev", "test") if job.is_final else ("dev",))
    outcome.records[job.folder] |= {"curve": curve, "name threshold": model.name_threshold}
    if long_dev := own.development.get(material.LONG):
        outcome.records[job.folder][LONG_DEV] = speaker_counts(long_dev, model.predict)
    if job.is_final:
        outcome.models[layout.model_name(job)] = layout.as_bytes(model.save)
    return outcome
