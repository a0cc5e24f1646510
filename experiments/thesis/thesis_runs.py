"""One run of the thesis's system, or of a baseline."""

import random
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from experiments.runs import layout, plan
from experiments.runs.plan import FOLDS
from experiments.runs.records import Job, Outcome, by_document
from experiments.thesis import oracle, prepared, subtasks
from quotex import corpora
from quotex.baselines.etl import Etl
from quotex.baselines.rules import Rules
from quotex.baselines.sp_wis import SpWis
from quotex.corpora.records import read_records
from quotex.document import Document
from quotex.scoring import aligned
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint
from quotex.text import candidates
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors
from quotex.thesis import network
from quotex.thesis.model import Model

BASELINES: dict[str, Any] = {"rules": Rules, "etl": Etl, "sp-wis": SpWis}
STOPPING_SHARE = 0.15


def inputs(job: Job) -> dict[str, Any]:
    """All that a run's result depends on, code aside."""
    if job.system in BASELINES:
        return {"data": prepared.tags_hash(job.corpus), "mentions": fingerprint(_thesis_output(job).read_bytes())}
    settings = {name: section for name, section in asdict(job.settings).items() if name != "pretrain"}
    vectors = fingerprint(Vectors.load(layout.vectors(job.corpus)).matrix.tobytes())
    return {"data": prepared.tags_hash(job.corpus), "vectors": vectors, "settings": settings, "device": job.device}


def division(job: Job) -> tuple[list[Document], list[Document], dict[str, list[Document]]]:
    """The documents to learn from, those to stop on, and those to score, by the name of their split."""
    documents = prepared.tagged(job.corpus)
    if plan.has_gold_names(job):
        documents = [oracle.with_gold_names(document) for document in documents]
    training, development, test = (corpora.in_split(documents, split) for split in prepared.SPLITS)
    if job.fold is not None:
        return _fold(job, job.fold, training + development)
    scored = {"dev": development}
    if job.is_final or plan.has_gold_names(job):  # nothing is chosen by the scores of either
        scored["test"] = test
    return training, development, scored


def _fold(
    job: Job, fold: int, documents: list[Document]
) -> tuple[list[Document], list[Document], dict[str, list[Document]]]:
    shuffled = random.Random(0).sample(documents, len(documents))
    rest = [document for number, document in enumerate(shuffled) if number % FOLDS != fold]
    random.Random(fold).shuffle(rest)
    cut = round(STOPPING_SHARE * len(rest))
    learned = rest[cut:]
    share = plan.TRAINING_SHARES.get(job.variant or "", 1.0)
    return learned[: round(share * len(learned))], rest[:cut], {"validation": shuffled[fold::FOLDS]}


def execute(job: Job, key: str) -> Outcome:
    """Train and score. `key` names the checkpoint from which an interrupted run goes on."""
    return _baseline(job) if job.system in BASELINES else _thesis(job, key)


def _thesis(job: Job, key: str) -> Outcome:
    from quotex.nn.graphs import Graphs
    from quotex.thesis import training

    xp = Graphs(job.device)
    settings = job.settings
    vectors = Vectors.load(layout.vectors(job.corpus))
    learned, stopping, scored = division(job)
    dictionary, *examples = prepared.examples(job.corpus, learned, stopping, vectors, settings)
    model = Model(settings, dictionary, network.initial_weights(dictionary, vectors.matrix, settings, job.seed))
    model, curve = training.fit(xp, model, examples[0], examples[1], job.seed, layout.checkpoint(key))
    outcome = Outcome({job.folder: {"backend": xp.backend.title, "training documents": len(learned), "curve": curve}})
    for split, documents in scored.items():
        result = subtasks.evaluate(model, documents, _sources(job.corpus, documents))
        outcome.records[job.folder][split] = result.record
        if split == "test":
            outcome.predictions.update(_files(job, result.predicted, result.with_gold_mentions))
    if job.is_final:
        outcome.models[layout.model_name(job)] = layout.as_bytes(model.save)
    return outcome


def _baseline(job: Job) -> Outcome:
    learned, _, scored = division(job)
    system = BASELINES[job.system].fit(learned)
    sources = _sources(job.corpus, scored["test"])
    rows = []
    predicted = []
    assisted = []
    for document, (source, thesis) in zip(
        scored["test"], aligned(sources, read_records(_thesis_output(job))), strict=True
    ):
        restore = Aligned.of(source).restored
        heads = candidates.gold_heads(Aligned.of(replace(source, entities=thesis.entities)).in_tokens())
        predicted.append(restore(system.predict(document.unlabelled(), heads)))
        assisted.append(restore(system.predict(document.unlabelled(), candidates.gold_heads(document))))
        rows.append(subtasks.system_counts(source, predicted[-1], assisted[-1]))
    return Outcome({job.folder: {"test": by_document(sources, rows)}}, _files(job, predicted, assisted))


def _files(job: Job, predicted: list[Document], assisted: list[Document]) -> dict[Path, list[Document]]:
    return {job.folder / "test.jsonl": predicted, job.folder / "test-gold-mentions.jsonl": assisted}


def _sources(corpus: str, documents: Sequence[Document]) -> list[Document]:
    by_id = {document.id: document for document in corpora.load(corpus)}
    return [by_id[document.id] for document in documents]


def _thesis_output(job: Job) -> Path:
    """The baselines take their predicted mentions from the network's seed 0, under the same conditions."""
    for root in (layout.fresh(), layout.published()):
        path = root / Job(job.corpus, "thesis", variant=job.variant).folder / "test.jsonl"
        if path.exists():
            return path
    raise QuotexError(f"{job.system} needs the thesis system's mentions. Run `make train CORPUS={job.corpus}` first.")
