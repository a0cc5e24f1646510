"""The large model: one head for both languages, on the frozen encoder's features. It is also the teacher."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from experiments.joint import encoder, material
from experiments.runs import layout
from experiments.runs.evaluation import scored
from experiments.runs.records import Job, Outcome
from quotex import corpora, systems
from quotex.document import Document
from quotex.joint.model import Model
from quotex.joint.recipe import Recipe
from quotex.scoring import same_span
from quotex.support.storage import rounded
from quotex.text import lang as languages
from quotex.text.alignment import Aligned
from quotex.text.vectors import UNKNOWN, Vectors

SYSTEM = "joint-large"
FILE = Path(systems.LARGE_FILE)
RECIPE = Recipe(dimensions=24, units=128, dropout=0.2, rate=0.0025, taught_epochs=0, epochs=6, augment=False)
_WORDS = 1900  # of each language, that get a trained vector


def execute(job: Job, recipe: Recipe, checkpoint: Path) -> Outcome:
    """Train the head, and score it on the corpora that have every name."""
    from quotex.joint.train import finishing, pipeline
    from quotex.joint.train.data import TrainingData
    from quotex.nn.graphs import Graphs

    training: list[Document] = []
    development: dict[str, list[Document]] = {}
    language_of: dict[str, str] = {}
    complete: set[str] = set()
    for lang, corpus in material.NAMED.items():
        # Tokenised text is left out, since the encoder was trained on raw text.
        raw = [name for name in material.families()[corpus] if corpora.load(name)[0].text is not None]
        own = material.of_family(raw)
        training += own.training
        complete |= own.complete
        development |= {corpus: own.development[corpus], f"invented {lang}": own.development["invented"]}
        for document in (*own.training, *own.development[corpus], *own.development["invented"]):
            language_of[document.id] = lang
    data = TrainingData(_untrained(recipe, job.seed), training, [], recipe, job.seed, None, (), complete, language_of)
    model = finishing.with_linker(data.model, [item for item in training if item.id in complete], data.model_for)
    mean, spread = encoder.mean_and_spread([data.model_for(document).aligned(document) for document in training])
    encode = _standardising(encoder.rough_features, mean, spread)
    data = replace(data, model=model, encode=encode)

    def score(model: Model) -> dict[str, float]:
        return material.development_scores(development, _predictor(model, language_of, encode))

    held_out = [document for members in development.values() for document in members]
    model, curve = pipeline.trained(Graphs(job.device), data, held_out, score, same_span, checkpoint, encode)
    model = replace(model, weights=_for_raw_features(model.weights, mean, spread))
    outcome = Outcome({})
    for lang, corpus in material.NAMED.items():
        documents = corpora.load(corpus)
        predict = _predictor(model, dict.fromkeys((document.id for document in documents), lang), _exact_for_test)
        part = scored(job, {corpus: documents}, predict, ("dev", "test") if job.is_final else ("dev",))
        for folder, record in part.records.items():
            outcome.records[folder] = record | {"curve": curve, "name threshold": model.name_threshold}
        outcome.predictions.update(part.predictions)
    if job.is_final:
        outcome.models[FILE] = layout.as_bytes(model.save)
    return outcome


def _exact_for_test(aligned: Aligned) -> np.ndarray:
    return encoder.features(aligned) if aligned.source.split == "test" else encoder.rough_features(aligned)


def _untrained(recipe: Recipe, seed: int) -> Model:
    """The encoder takes the place of skip-gram vectors, so the network is given empty ones."""
    frequent = [Vectors.load(layout.vectors(corpus)).words[:_WORDS] for corpus in material.NAMED.values()]
    words = tuple(dict.fromkeys([UNKNOWN, *(word for own in frequent for word in own)]))
    vectors = Vectors(words, np.zeros((len(words), 1), np.float32))
    model = Model.untrained(next(iter(material.NAMED)), vectors, recipe, seed, encoder.DIMENSIONS)
    return replace(model, lists={lang: languages.WordLists.of(languages.get(lang)) for lang in material.NAMED})


def _standardising(
    features: Callable[[Aligned], np.ndarray], mean: np.ndarray, spread: np.ndarray
) -> Callable[[Aligned], np.ndarray]:
    known: dict[str, np.ndarray] = {}  # each document is read in every epoch

    def standardised(aligned: Aligned) -> np.ndarray:
        if aligned.source.id not in known:
            known[aligned.source.id] = ((features(aligned) - mean) / spread).astype(np.float16)
        return known[aligned.source.id]

    return standardised


def _for_raw_features(weights: Mapping[str, np.ndarray], mean: np.ndarray, spread: np.ndarray) -> dict[str, np.ndarray]:
    """The standardising becomes part of the first layer, so that the model's file needs nothing else."""
    matrix = rounded({"scaled": weights["encoder.W"] / spread[:, None]})["scaled"]
    return rounded({**weights, "encoder.W": matrix, "encoder.b": weights["encoder.b"] - mean @ matrix})


def _predictor(
    model: Model, language_of: Mapping[str, str], encode: Callable[[Aligned], np.ndarray]
) -> Callable[[Document], Document]:
    models = {lang: model.in_language(lang) for lang in model.lists}
    return lambda document: models[language_of[document.id]].predict(document, encode)
