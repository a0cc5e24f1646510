"""Teach a trained model a user's corrections, and little else."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from quotex.document import Document, Quote
from quotex.joint import encoder
from quotex.joint.model import Model
from quotex.joint.recipe import Recipe
from quotex.joint.train import augmentation, corrections, training
from quotex.joint.train.anchoring import AnchoredTrainer
from quotex.joint.train.batches import Example
from quotex.joint.train.corrections import Corrected
from quotex.joint.train.data import LONGEST, TrainingData, example
from quotex.nn.graphs import Graphs, values
from quotex.scoring import AuthorRule, Counts, percent, same_author
from quotex.support.storage import rounded

# With no dropout, a token on which the labels agree with the model moves no weight.
RECIPE = Recipe(rate=0.0015, epochs=10, batch_tokens=800, dropout=0.0, word_dropout=0.0, augment=False)
# What the user left alone may not have been read, so it counts for less: enough to hold the model where it was.
_UNCHANGED_WEIGHT = 0.15


class Outcome(NamedTuple):
    """How a model does on corrected documents."""

    corrections: int
    learned: int  # of those
    others: int  # the pieces that the user left as they were, or confirmed
    kept: int  # of those
    counts: Counts  # of all pieces, against the corrected labels

    @property
    def score(self) -> float:
        """The mean of the shares learned and kept."""
        shares = [percent(self.learned, self.corrections)] if self.corrections else []
        return float(np.mean([*shares, percent(self.kept, self.others) if self.others else 100.0]))


@dataclass(frozen=True)
class _CorrectedData(TrainingData):
    changed: Mapping[str, Corrected] = field(default_factory=dict)  # by id

    def _examples(self, epoch: int) -> Iterator[Example]:
        return iter(self._all_examples)

    @cached_property
    def _all_examples(self) -> list[Example]:
        examples: list[Example] = []
        for document in self.labelled:
            # The changed words travel as the pieces of a quotation, so that they are cut and tokenised like the labels.
            marked = replace(document, quotes=(*document.quotes, Quote("changed", self.changed[document.id].changed)))
            examples += filter(None, map(self._example, augmentation.sections(marked, LONGEST)))
        return examples

    def _example(self, marked: Document) -> Example | None:
        aligned = self.model.aligned(marked)
        if not aligned.tokens:
            return None
        is_changed = np.zeros(len(aligned.tokens), bool)
        for span, _ in aligned.in_tokens().pieces("changed"):
            is_changed[span.slice] = True
        labels = replace(marked, quotes=tuple(quote for quote in marked.quotes if quote.kind != "changed"))
        encoded = encoder.features(aligned) if self.model.reads_encoder else None
        made = example(self.model, replace(aligned, source=labels), encoded)
        return replace(made, emphasis=np.where(is_changed, 1, _UNCHANGED_WEIGHT).astype(np.float32))


def tuned(
    model: Model,
    learned: Sequence[Corrected],
    set_aside: Sequence[Corrected],
    recipe: Recipe,
    seed: int,
    rule: AuthorRule,
    checkpoint: Path | None = None,
) -> Model:
    """The model after its last epoch. Its confidences are not fitted again.

    The documents set aside only show the progress: they have too few corrections to choose an epoch by.
    """
    changed = {item.labels.id: item for item in learned}
    data = _CorrectedData(model, [item.labels for item in learned], [], recipe, seed, changed=changed)

    def score(candidate: Model) -> dict[str, float]:
        return {"on the documents set aside": outcome(candidate, set_aside, rule).score}

    trainer = AnchoredTrainer(Graphs(), model, recipe)
    training.run_epochs(trainer, data, score, checkpoint)
    return replace(model, weights=rounded(values(trainer.weights)))


def outcome(model: Model, documents: Sequence[Corrected], rule: AuthorRule) -> Outcome:
    """A piece is right with the right span, author and name. A removed piece is right if it is gone."""
    learned: list[bool] = []
    kept: list[bool] = []
    counts = Counts()
    for document in documents:
        before = corrections.items(document.answer)
        wanted = corrections.items(document.labels)
        found = corrections.items(own_answer(model, document.labels))
        hits = {item for item in wanted if any(_same(item, other, rule) for other in found)}
        counts += Counts(len(hits), max(len(found) - len(hits), 0), len(wanted) - len(hits))
        learned += [item in hits for item in wanted - before]
        kept += [item in hits for item in wanted & before]
        for kind, span, _, _ in before - wanted:
            if not any(kind == other[0] and span.overlaps(other[1]) for other in wanted):
                learned.append(not any((kind, span) == other[:2] for other in found))
    return Outcome(len(learned), sum(learned), len(kept), sum(kept), counts)


def own_answer(model: Model, document: Document) -> Document:
    """What the model finds, with no name withheld: a withheld name must not be learned as having none."""
    return model.with_name_threshold(0.0).predict(document)


def _same(wanted: corrections.Item, found: corrections.Item, rule: AuthorRule) -> bool:
    return wanted[:2] == found[:2] and wanted[3] == found[3] and same_author(wanted[2], found[2], rule)
