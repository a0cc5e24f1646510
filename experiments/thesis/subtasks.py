"""Score the thesis's system stage by stage (§5.2 to §5.5). Each subtask is given the gold output of those before it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from experiments.runs.records import by_document
from experiments.thesis.kinds import FUNNEL
from quotex.document import Document, Span
from quotex.scoring import Counts, count_pairs, count_sets, count_spans, same_head
from quotex.text import candidates
from quotex.text.alignment import Aligned
from quotex.text.vectors import UNKNOWN
from quotex.thesis.examples import CLASSES, labelled
from quotex.thesis.model import Model
from quotex.thesis.windows import FEATURES, Windows


@dataclass(frozen=True)
class Evaluation:
    record: dict[str, Any]
    predicted: list[Document]
    with_gold_mentions: list[Document]


def system_counts(gold: Document, predicted: Document, with_gold_mentions: Document) -> dict[str, Counts]:
    """One document's counts for a whole system, by the names that run records use."""
    return {
        "spans": count_spans(gold, predicted),
        "pairs": count_pairs(gold, predicted, rule=same_head),
        "pairs by entity": count_pairs(gold, predicted, rule=same_head, by_entity=True),
        "pairs, gold mentions": count_pairs(gold, with_gold_mentions, rule=same_head),
    }


def task_counts(task: str, labels: np.ndarray, found: np.ndarray) -> Counts:
    """The counts of one task, from the gold and the predicted class of each example."""
    if task != "attribution":
        return count_sets(labels.nonzero()[0], found.nonzero()[0])
    # A wrong class is both a false positive and a false negative, which makes F1 the accuracy.
    mistakes = int((labels != found).sum())
    return Counts(len(labels) - mistakes, mistakes, mistakes)


def evaluate(model: Model, tagged: Sequence[Document], sources: Sequence[Document]) -> Evaluation:
    """Counts and predictions. `sources` are the same documents as their corpus has them, which may be as raw text."""
    rows = []
    predicted = []
    assisted = []
    tally: Counter[str] = Counter()
    matrices = {task: np.zeros((classes, classes), int) for task, classes in CLASSES.items()}
    for document, source in zip(tagged, sources, strict=True):
        chained = model.chain(document.unlabelled())
        restore = Aligned.of(source).restored
        predicted.append(restore(chained))
        assisted.append(restore(model.chain(document.unlabelled(), candidates.gold_heads(document))))
        rows.append(_stages(model, document, matrices, tally) | system_counts(source, predicted[-1], assisted[-1]))
        tally.update(_funnel(model, document, chained))
    details = {"matrices": {task: matrix.tolist() for task, matrix in matrices.items()}, "tally": dict(tally)}
    return Evaluation(by_document(tagged, rows) | details, predicted, assisted)


def _stages(
    model: Model, document: Document, matrices: dict[str, np.ndarray], tally: Counter[str]
) -> dict[str, Counts]:
    examples = labelled([document], model.dictionary, model.settings)
    found = {task: model.classes(task, windows) for task, (windows, _) in examples.items()}
    wrong = {task: found[task] != labels for task, (_, labels) in examples.items()}
    for task, matrix in matrices.items():
        np.add.at(matrix, (examples[task].labels, found[task]), 1)

    # §5.5 looks for #UNK and for listed bigrams among the mistakes.
    unknown = model.dictionary.numbers[UNKNOWN]
    mentions = examples["mention"]
    attributions = examples["attribution"]
    author_slots = np.where(attributions.labels == 3, 4, attributions.labels)  # the quotation's window is the fourth
    author_windows = attributions.windows[np.arange(len(author_slots)), author_slots]
    for task, windows in (("mention", mentions.windows[:, 0]), ("attribution", author_windows)):
        has_unknown = (windows[..., 0] == unknown).any(axis=1)
        tally[f"{task} examples with #UNK"] += int(has_unknown.sum())
        tally[f"{task} errors with #UNK"] += int((has_unknown & wrong[task]).sum())
    listed = mentions.windows[:, 0, mentions.windows.shape[2] // 2, FEATURES.index("bigrams")] == 1
    tally["false mentions on a listed bigram"] += int((listed & wrong["mention"] & (mentions.labels == 0)).sum())

    quotes = candidates.gold_quotes(document)
    proposed = Windows(document, model.dictionary, model.settings).mention_candidates(list(quotes))
    authors = found["mention"][np.isin(proposed, [head for head in quotes.values() if head is not None])]
    counts = {task: task_counts(task, labels, found[task]) for task, (_, labels) in examples.items()}
    counts["authors"] = Counts(int(authors.sum()), 0, int((authors == 0).sum()))
    return counts


def _funnel(model: Model, gold: Document, predicted: Document) -> Counter[str]:
    proposed = set(candidates.quote_candidates(gold))
    accepted = candidates.gold_quotes(predicted)
    reachable = Windows(gold, model.dictionary, model.settings).mention_candidates(list(accepted))
    heads = candidates.gold_heads(predicted)
    passed: Counter[str] = Counter(dict.fromkeys(FUNNEL, 0))
    for span, author in candidates.gold_quotes(gold).items():
        gates = [author is not None, span in proposed, span in accepted, author in reachable, author in heads]
        gates += [_in_slots(heads, span, author), accepted.get(span) == author, False]
        passed.update(FUNNEL[: gates.index(False)])
    return passed


def _in_slots(heads: Sequence[int], span: Span, author: int | None) -> bool:
    return author in candidates.neighbours(heads, span, 3, 1).values()
