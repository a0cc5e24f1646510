"""From labels to a finished model. `quotex train` and the published runs both come through here."""

from collections.abc import Callable, Sequence
from pathlib import Path

from quotex.document import Document
from quotex.joint.model import Encode, Model
from quotex.joint.train import finishing, speaker_labels, training
from quotex.joint.train.data import TrainingData
from quotex.nn.graphs import Graphs
from quotex.scoring import AuthorRule, pair_scores, speakers, total


def trained(
    xp: Graphs,
    data: TrainingData,
    development: Sequence[Document],
    score: Callable[[Model], dict[str, float]],
    rule: AuthorRule,
    checkpoint: Path | None = None,
    encode: Encode | None = None,
) -> tuple[Model, list[dict[str, float]]]:
    """The calibrated model of the epoch with the highest mean `score`, and the learning curve.

    `encode` gives a large model the features of the development documents.
    """
    model, curve = training.fit(xp, data, score, checkpoint)
    models = {lang: model.in_language(lang) for lang in (model.lang, *model.lists)}
    return finishing.calibrated(model, development, rule, encode, lambda d: models[data.model_for(d).lang]), curve


def development_scores(pairs: Sequence[tuple[Document, Document]], rule: AuthorRule) -> dict[str, float]:
    """Over (gold, predicted) documents, for each kind: named F1 if the labels have names, and otherwise pair F1."""
    if not any(speaker_labels.has_names(gold) for gold, _ in pairs):
        return pair_scores(pairs, rule)
    counts = [speakers.count_speakers(speakers.said_in(gold), speakers.said_in(found)) for gold, found in pairs]
    totals = {name: total(row[name] for row in counts) for name in ("direct named", "indirect named")}
    return {name: found.f1 for name, found in totals.items() if found.tp + found.fn}
