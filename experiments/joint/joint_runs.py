"""One run of the joint model, of a teacher or mentor, or of textacy. It is scored on every corpus of its language."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from experiments.joint import encoder, teacher
from experiments.runs import jobs, layout, plan
from experiments.runs.data import data_hash
from experiments.runs.evaluation import author_rule, scored
from experiments.runs.records import Job, Outcome
from quotex import corpora, scoring
from quotex.joint.model import Model, shipped_path
from quotex.joint.recipe import Recipe
from quotex.joint.train import finishing
from quotex.support.storage import fingerprint
from quotex.text.vectors import Vectors

# The first corpus of each family names its runs. The others that have no `train` split are tests alone.
FAMILIES = (("webquotes", "folhaquotes", "quotrees"), ("polnear", "litbank"), ("sample",), ("globoquotes",))
RECIPES = {
    ("joint", "webquotes"): Recipe(taught_epochs=5, epochs=4),
    ("teacher", "webquotes"): Recipe(epochs=10, dropout=0.3, augment=False),
    ("joint", "polnear"): Recipe(units=64, epochs=16, dropout=0.12, rate=0.004),
    ("mentor", "polnear"): Recipe(epochs=6),
    ("joint", "sample"): Recipe(epochs=40, batch_tokens=400),
}


def family(corpus: str) -> tuple[str, ...]:
    return next(members for members in FAMILIES if corpus in members)


def recipe(job: Job) -> Recipe:
    return replace(RECIPES.get((job.system, job.corpus), Recipe()), **job.changes)


def is_taught(job: Job) -> bool:
    return job.system == "joint" and job.corpus == "webquotes" and recipe(job).taught_epochs > 0


def mentors(job: Job) -> list[Job]:
    """The wider networks that this job's learns from."""
    if job.system != "joint" or ("mentor", job.corpus) not in RECIPES:
        return []
    return plan.seeds(Job(job.corpus, "mentor", device=job.device), plan.JOINT_SEEDS)


def sources_needed(job: Job) -> list[str]:
    return {"webquotes": ["mac_morpho", "quotrees"], "polnear": ["litbank"]}.get(job.corpus, [])


def inputs(job: Job) -> dict[str, Any]:
    found: dict[str, Any] = {"data": [data_hash(corpus) for corpus in family(job.corpus)]}
    if job.system != "textacy":
        vectors = fingerprint(Vectors.load(layout.vectors(job.corpus)).matrix.tobytes())
        found |= {"vectors": vectors, "recipe": asdict(recipe(job))}
    if mentors(job):
        found["mentors"] = [jobs.identity(mentor)["key"] for mentor in mentors(job)]
    return found | ({"taught": fingerprint(teacher.labels_path().read_bytes())} if is_taught(job) else {})


def execute(job: Job, key: str) -> Outcome:
    documents = {corpus: corpora.load(corpus) for corpus in family(job.corpus)}
    if job.system == "textacy":
        from experiments import peers

        return scored(job, {job.corpus: documents[job.corpus]}, peers.textacy_predictor(), ("test",))
    from quotex.joint.train import training
    from quotex.nn.graphs import Graphs

    everything = [document for members in documents.values() for document in members]
    labelled, development = corpora.in_split(everything, "train", "damaged"), corpora.in_split(everything, "dev")
    encode = encoder.standardised(labelled) if job.system == "teacher" else None
    vectors, lang = Vectors.load(layout.vectors(job.corpus)), corpora.language(job.corpus)
    model = Model.untrained(lang, vectors, recipe(job), job.seed, encoder.DIMENSIONS if encode else 0)
    taught = teacher.taught() if is_taught(job) else []
    course = training.TrainingData(
        model, labelled, taught, recipe(job), job.seed, encode, list(map(_trained, mentors(job)))
    )

    def score(model: Model) -> dict[str, float]:
        scores: dict[str, float] = {}
        for corpus, members in documents.items():
            pairs = [(gold, model.predict(gold, encode)) for gold in corpora.in_split(members, "dev")]
            scores |= {f"{corpus} {kind}": f1 for kind, f1 in scoring.pair_scores(pairs, author_rule(corpus)).items()}
        return scores

    model, curve = training.fit(Graphs(job.device), course, score, layout.checkpoint(key))
    if lang != "pt":  # PolNeAR links no mentions, and the linker's features are the same in any language
        portuguese = layout.fresh_models() / layout.model_name(Job("webquotes", "joint"))
        model = replace(model, linking=Model.load(portuguese if portuguese.exists() else shipped_path("pt")).linking)
    model = finishing.calibrated(finishing.with_linker(model, labelled), development, author_rule(job.corpus), encode)
    if encode:
        documents.pop("quotrees")
    outcome = scored(
        job, documents, partial(model.predict, encode=encode), ("dev", "test") if job.is_final else ("dev",)
    )
    outcome.records[job.folder]["curve"] = curve
    if encode:
        # Uncalibrated, it names a speaker however unsure it is: naming none would teach that there is none.
        outcome.models[Path(teacher.FILE)] = teacher.label(replace(model, calibration={}), encode)
    elif job.is_final:
        outcome.models[layout.model_name(job)] = layout.as_bytes(model.save)
    if job.system == "mentor":
        outcome.predictions.clear()  # its counts serve the tables, and the repository has little room
    return outcome


def _trained(mentor: Job) -> Model:
    """A job that was started alone, or on a worker with its own disk, trains the mentors that it lacks."""
    path = layout.fresh_models() / layout.model_name(mentor)
    if not (path.exists() and jobs.is_done(mentor, [layout.fresh()])):
        jobs.run([mentor], [], force=True)
    return Model.load(path)
