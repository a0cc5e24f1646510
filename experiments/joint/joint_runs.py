"""One run of the joint model, of a teacher or mentor, or of textacy. It is scored on every corpus of its language."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from experiments import encoder, jobs, layout, plan, prepared, teacher
from experiments.records import Job, Outcome, by_document
from quotex import content, corpora, scoring
from quotex.corpora.records import KINDS
from quotex.document import Document, Span
from quotex.joint import finishing
from quotex.joint.model import Model, shipped_path
from quotex.joint.recipe import Recipe
from quotex.scoring import Counts
from quotex.storage import fingerprint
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
_BINS = 10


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
    found: dict[str, Any] = {"data": [prepared.data_hash(corpus) for corpus in family(job.corpus)]}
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

        return _scored(job, {job.corpus: documents[job.corpus]}, peers.textacy_predictor(), ("test",))
    from quotex.joint import training
    from quotex.nn.graphs import Graphs

    everything = [document for members in documents.values() for document in members]
    labelled, development = corpora.in_split(everything, "train", "damaged"), corpora.in_split(everything, "dev")
    encode = encoder.standardised(labelled) if job.system == "teacher" else None
    vectors, lang = Vectors.load(layout.vectors(job.corpus)), corpora.language(job.corpus)
    model = Model.untrained(lang, vectors, recipe(job), job.seed, encoder.DIMENSIONS if encode else 0)
    taught = teacher.taught() if is_taught(job) else []
    course = training.Course(model, labelled, taught, recipe(job), job.seed, encode, list(map(_trained, mentors(job))))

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
    outcome = _scored(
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


def author_rule(corpus: str) -> scoring.AuthorRule:
    """Where sources are whole phrases, an author is right if it overlaps."""
    return scoring.overlapping if corpus in ("polnear", "litbank", "quotrees") else scoring.same_span


def _scored(
    job: Job, documents: dict[str, list[Document]], predict: Callable[[Document], Document], splits: Sequence[str]
) -> Outcome:
    outcome = Outcome({})
    for corpus, members in documents.items():
        folder = replace(job, corpus=corpus).folder
        for split in splits:
            if gold := corpora.in_split(members, split):
                predicted = [predict(document) for document in gold]
                outcome.records.setdefault(folder, {})[split] = evaluate(corpus, gold, predicted)
                if split == "test":
                    outcome.predictions[folder / "test.jsonl"] = predicted
    return outcome


def evaluate(corpus: str, gold: Sequence[Document], predicted: Sequence[Document]) -> dict[str, Any]:
    pairs = scoring.aligned(gold, predicted)
    record = by_document(gold, (_counts(corpus, *pair) for pair in pairs))
    return record | {"reliability": _reliability(pairs, author_rule(corpus))}


def _counts(corpus: str, gold: Document, predicted: Document) -> dict[str, Counts]:
    counts = scoring.count_all(gold, predicted, author_rule(corpus))
    counts["direct pairs, by first token"] = scoring.count_pairs(gold, predicted, rule=scoring.same_head)
    if corpus == "quotrees":  # its spans follow other conventions, so a loose match is counted too
        counts |= {f"{kind} pairs, overlapping": _loose(gold, predicted, kind) for kind in KINDS}
    if corpus == "litbank":
        counts["names in the speaker's chain"] = _in_chain(gold, predicted)
    if corpus in ("polnear", "webquotes"):
        counts |= content.count(gold, predicted)
    return counts


def _loose(gold: Document, predicted: Document, kind: str) -> Counts:
    found = [(span, quote.author) for quote in predicted.quotes for span in quote.content if quote.author]
    hits = [
        any(span.overlaps(guess) and quote.author and quote.author.overlaps(author) for guess, author in found)
        for span, quote in gold.pieces(kind)
    ]
    return Counts(sum(hits), 0, len(hits) - sum(hits))


def _in_chain(gold: Document, predicted: Document) -> Counts:
    """On right spans whose predicted speaker has a name: whether that name is a mention of the true speaker."""
    names = {mention: entity.name for entity in predicted.entities if entity.name for mention in entity.mentions}
    authors = {span: quote.author for span, quote in gold.pieces("direct")}
    hits = [
        any(names[quote.author].overlaps(mention) for mention in scoring.coreferent(gold, true))
        for span, quote in predicted.pieces("direct")
        if quote.author in names and (true := authors.get(span))
    ]
    return Counts(sum(hits), len(hits) - sum(hits), 0)


def _reliability(pairs: Sequence[tuple[Document, Document]], rule: scoring.AuthorRule) -> list[list[float]]:
    """For each tenth of confidence: the pieces, those with the right span and author, and their summed confidence."""
    bins = [[0, 0, 0.0] for _ in range(_BINS)]
    for gold, predicted in pairs:
        authors: dict[tuple[str, Span], Span | None] = {(q.kind, s): q.author for q in gold.quotes for s in q.content}
        for quote in predicted.quotes:
            for span in quote.content if quote.confidence is not None else ():
                true, confidence = authors.get((quote.kind, span)), quote.confidence or 0.0
                right = (quote.kind, span) in authors and scoring.same_author(true, quote.author, rule)
                row = bins[min(int(confidence * _BINS), _BINS - 1)]
                row[:] = row[0] + 1, row[1] + right, round(row[2] + confidence, 3)
    return bins
