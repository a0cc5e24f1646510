"""`quotex train`: a user's own model, from labels, the saved output of `extract`, or corrected sheets."""

import json
import random
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

from quotex import scoring, systems
from quotex.archive import destination
from quotex.archive.checked import CheckedArticle, CheckedPiece, checked_articles
from quotex.cli import messages
from quotex.corpora.records import read_records, to_line
from quotex.document import Document, Span, clean
from quotex.extraction import LANGUAGES
from quotex.extraction.quotations import Excerpt
from quotex.formats.saved.records import is_record
from quotex.joint.model import Model, shipped_path
from quotex.joint.recipe import Recipe
from quotex.joint.train import corrections, finishing, pipeline, tuning
from quotex.joint.train.corrections import Label
from quotex.joint.train.data import TrainingData
from quotex.nn.graphs import Graphs
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.settings import Settings
from quotex.support.storage import fingerprint
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors

_DEV_SHARE = 0.15
_EPOCHS = 10


class _Given(NamedTuple):
    document: Document
    labels: list[Label]


def train(args: Namespace, rule: scoring.AuthorRule) -> None:
    """Write a model to `args.output`."""
    sheets = list(getattr(args, "corrections", None) or ())
    start = getattr(args, "model", None)
    start = systems.model_path(start) if start else None
    inputs = [args.labels, args.dev, args.vectors, start, *sheets, *paths.MODELS.iterdir()]
    destination.check(args.output, destination.existing([path for path in inputs if path]))
    learned, set_aside = _division(args, sheets)
    if start is None and args.lang in LANGUAGES and not args.vectors:
        start = shipped_path(args.lang)
    key = fingerprint([[to_line(item.document), repr(item.labels)] for item in (*learned, *set_aside)])
    settings = [key, len(learned), args.epochs, args.seed, args.authors, args.lang, getattr(args, "complete", False)]
    origins = [fingerprint(path.read_bytes()) for path in (start, args.vectors) if path]
    checkpoint = paths.build() / "checkpoints" / f"{fingerprint([settings, origins, asdict(tuning.RECIPE)])}.npz"
    if start:
        model = _tuned(Model.load(start).in_language(args.lang), args, learned, set_aside, rule, checkpoint)
    else:
        model = _afresh(args, learned, set_aside, rule, checkpoint)
    model.save(args.output)
    checkpoint.unlink()
    print(f"Wrote {args.output}. Use it with `quotex extract --model {args.output}`.")


def _tuned(
    model: Model,
    args: Namespace,
    learned: Sequence[_Given],
    set_aside: Sequence[_Given],
    rule: scoring.AuthorRule,
    checkpoint: Path,
) -> Model:
    everything = [*learned, *set_aside]
    answers = [tuning.own_answer(model, item.document) for item in everything]
    is_whole = _is_json(args.labels) and corrections.cover_most(answers, [item.labels for item in everything])
    complete = getattr(args, "complete", False) or is_whole
    if complete:
        print("The labels are taken for complete: what they lack is no quotation.")
    else:
        print("What the labels lack stays as the model has it. If they are complete, say so with --complete.")
    corrected = [
        corrections.laid_over(answer, item.labels, complete, model.name_threshold)
        for answer, item in zip(answers, everything, strict=True)
    ]
    held = corrected[len(learned) :]
    recipe = replace(tuning.RECIPE, epochs=args.epochs or _EPOCHS)
    tuned = tuning.tuned(model, corrected[: len(learned)], held, recipe, args.seed, rule, checkpoint)
    _report(tuning.outcome(model, held, rule), tuning.outcome(tuned, held, rule), len(held))
    return tuned


def _report(before: tuning.Outcome, after: tuning.Outcome, documents: int) -> None:
    print(f"On the {documents} documents set aside:")
    print(f"{'':44}{'before':>8}{'after':>8}")
    print(f"{f'Corrections followed, of {after.corrections}':44}{before.learned:8}{after.learned:8}")
    print(f"{f'Other pieces kept, of {after.others}':44}{before.kept:8}{after.kept:8}")
    print(f"{'F1 of span, author and name':44}{before.counts.f1:8.1f}{after.counts.f1:8.1f}")
    if after.counts.f1 < before.counts.f1:
        messages.warn(
            f"the new model is worse on the documents set aside: F1 {after.counts.f1:.1f}, from "
            f"{before.counts.f1:.1f}. Keep the old one, unless those documents are only partly corrected"
        )


def _afresh(
    args: Namespace, learned: Sequence[_Given], set_aside: Sequence[_Given], rule: scoring.AuthorRule, checkpoint: Path
) -> Model:
    labelled = [item.document for item in learned]
    development = [item.document for item in set_aside]
    if not any(document.quotes for document in labelled):
        raise QuotexError("A model that starts afresh needs a label file. See docs/formats.md for the format.")
    recipe = Recipe(epochs=args.epochs or _EPOCHS)
    vectors = Vectors.load(args.vectors) if args.vectors else _own_vectors(labelled, args.lang)
    # How names shorten differs little between languages, so a shipped linker serves until labels teach a better one.
    speakers = Model.load(shipped_path(args.lang if args.lang in LANGUAGES else LANGUAGES[0])).speakers
    model = replace(Model.untrained(args.lang, vectors, recipe, args.seed), speakers=speakers)
    data = TrainingData(finishing.with_linker(model, labelled), labelled, [], recipe, args.seed)

    def score(candidate: Model) -> dict[str, float]:
        pairs = [(gold, candidate.predict(gold)) for gold in development]
        return pipeline.development_scores(pairs, rule) or {"nothing to score": 0}

    return pipeline.trained(Graphs(), data, development, score, rule, checkpoint)[0]


def _division(args: Namespace, sheets: Sequence[Path]) -> tuple[list[_Given], list[_Given]]:
    """What to learn from, and what is set aside. Documents whose split is `test` are never used."""
    given = [item for item in _read(args.labels, sheets) if item.document.split != "test"]
    set_aside = _read(args.dev, ()) if args.dev else [item for item in given if item.document.split == "dev"]
    if not set_aside:
        set_aside = random.Random(0).sample(given, min(max(round(_DEV_SHARE * len(given)), 1), len(given)))
    held = {item.document.text for item in set_aside}
    learned = [item for item in given if item.document.text not in held]
    if not any(item.labels for item in learned):
        raise QuotexError(f"Once development documents are set aside, {args.labels} has no quotation. Label more.")
    return learned, set_aside


def _read(path: Path, sheets: Sequence[Path]) -> list[_Given]:
    if sheets or not _is_json(path) or _is_saved_output(path):
        articles = checked_articles([path], sheets, messages.warn)
        return [_from_article(number, article) for number, article in enumerate(articles)]
    documents = read_records(path)
    if textless := [document.id for document in documents if document.text is None]:
        raise QuotexError(f"Document {textless[0]!r} has no `text`. See docs/formats.md for the format.")
    return [_Given(document, _labels(document)) for document in documents]


def _is_json(path: Path) -> bool:
    return not path.is_dir() and path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".zip")


def _is_saved_output(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            return is_record(json.loads(file.readline()))
        except ValueError:
            return False  # the reader of labels will say what is wrong


def _labels(document: Document) -> list[Label]:
    entities = document.entities_by_mention()
    has_names = any(entity.named for entity in document.entities)
    labels = []
    for quote in document.quotes:
        entity = entities.get(quote.author) if quote.author else None
        name = clean(document.written(entity.name)) if entity and entity.name else None
        is_nameless = has_names and entity is not None and name is None
        labels += [Label(quote.kind, span, quote.cue, quote.author, name, is_nameless) for span in quote.content]
    return labels


def _from_article(number: int, article: CheckedArticle) -> _Given:
    return _Given(Document(f"{number}:{article.id}", text=article.text), list(map(_from_piece, article.pieces)))


def _from_piece(piece: CheckedPiece) -> Label:
    found = piece.quotation
    name = found.speaker.name if found.speaker else None
    is_nameless = piece.name_changed and name is None
    span = Span(found.start, found.end)
    return Label(found.kind, span, _span(found.cue), _span(found.speaker), name, is_nameless, piece.marked_wrong)


def _span(excerpt: Excerpt | None) -> Span | None:
    return Span(excerpt.start, excerpt.end) if excerpt and excerpt.start < excerpt.end else None


def _own_vectors(documents: list[Document], lang: str) -> Vectors:
    from quotex.text import skipgram

    settings = Settings.load().changed({"pretrain.min_count": 2, "pretrain.subsampling": 0.001}).pretrain
    with tempfile.TemporaryDirectory() as folder:
        skipgram.pretrain((Aligned.of(d, lang).in_tokens().words for d in documents), settings, Path(folder, "vectors"))
        return Vectors.load(Path(folder, "vectors"))
