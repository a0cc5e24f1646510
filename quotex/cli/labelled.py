"""The commands that work on label files: `quotex predict`, `quotex evaluate` and `quotex train`."""

import json
import random
import sys
import tempfile
from argparse import Namespace
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from quotex import corpora, scoring
from quotex.corpora.records import read_records, to_line
from quotex.document import Document, Span
from quotex.extraction.interface import LANGUAGES, ModelSpec, System
from quotex.joint.model import Model, shipped_path
from quotex.joint.recipe import Recipe
from quotex.joint.train import finishing
from quotex.support import paths
from quotex.support.errors import QuotexError
from quotex.support.storage import fingerprint
from quotex.text.alignment import Aligned
from quotex.text.vectors import Vectors

AUTHOR_RULES = {"exact": scoring.same_span, "first-token": scoring.same_head, "overlap": scoring.overlapping}
_DEV_SHARE = 0.15
_FINE_TUNING_RATE = 0.001


def predict(given: Namespace) -> None:
    documents = corpora.with_text(corpora.known(given.corpus), read_records(given.documents))
    system: System
    if given.system == "thesis":
        from quotex.thesis import model

        system = model.Model.load(given.model or model.shipped_path(given.corpus))
    else:
        system = ModelSpec(corpora.language(given.corpus), given.model, given.system).load()
    for document in documents:
        sys.stdout.buffer.write(f"{to_line(system.predict(document))}\n".encode(errors="backslashreplace"))


def evaluate(given: Namespace) -> None:
    gold = read_records(given.gold)
    gold = corpora.in_split(gold, given.split) if given.split else gold
    gold = corpora.with_text(corpora.known(given.corpus), gold) if given.corpus else gold
    if not gold:
        raise QuotexError(f"{given.gold} has no documents to score. Check the file, and --split.")
    totals: dict[str, scoring.Counts] = {}
    for labels, found in scoring.aligned(gold, read_records(given.predicted)):
        found = replace(found, text=labels.text, words=labels.words)
        names = found.names_by_mention() | _extracted_names(given.predicted).get(found.id, {})
        for name, counts in scoring.count_all(labels, found, AUTHOR_RULES[given.authors], names).items():
            totals[name] = totals.get(name, scoring.Counts()) + counts
    named = totals.pop("names")
    print(
        f"{given.predicted} against {given.gold}: {len(gold)} documents, {given.authors} authors, {scoring.SIGNATURE}"
    )
    print(f"{'':26}{'P':>6}{'R':>7}{'F1':>7}  TP/FP/FN")
    for name, counts in totals.items():
        print(f"{name:26}{counts.precision:6.1f}{counts.recall:7.1f}{counts.f1:7.1f}  {counts}")
    if named != scoring.Counts():
        print(f"names right: {scoring.share_right(named):.1f}% (right/wrong/unnamed: {named})")


@cache
def _extracted_names(path: Path) -> dict[str, dict[Span, str]]:
    """`quotex extract` gives a name as text, where the label format has a span."""
    names: dict[str, dict[Span, str]] = {}
    for record in map(json.loads, filter(str.strip, path.read_text(encoding="utf-8-sig").split("\n"))):
        speakers = [quote["speaker"] for quote in record.get("quotes") or () if quote.get("speaker")]
        names[str(record["id"])] = {Span(s["start"], s["end"]): s["name"] for s in speakers if s.get("name")}
    return names


def train(given: Namespace) -> None:
    from quotex.joint.train import training
    from quotex.nn.graphs import Graphs

    labelled, development = _division(given)
    recipe, rule = Recipe(epochs=given.epochs), AUTHOR_RULES[given.authors]
    xp = Graphs()
    if given.lang in LANGUAGES and not given.vectors:
        model, recipe = Model.load(shipped_path(given.lang)), replace(recipe, rate=_FINE_TUNING_RATE)
    else:
        vectors = Vectors.load(given.vectors) if given.vectors else _own_vectors(labelled, given.lang)
        model = replace(
            Model.untrained(given.lang, vectors, recipe, given.seed), linking=Model.load(shipped_path("pt")).linking
        )
    inputs = [[to_line(document) for document in part] for part in (labelled, development)]
    key = fingerprint(
        [inputs, asdict(recipe), given.seed, given.authors, fingerprint(model.weights["vectors"].tobytes())]
    )
    checkpoint = paths.build() / "checkpoints" / f"{key}.npz"

    def score(model: Model) -> dict[str, float]:
        return scoring.pair_scores([(gold, model.predict(gold)) for gold in development], rule) or {
            "nothing to score": 0
        }

    model, _ = training.fit(xp, training.TrainingData(model, labelled, [], recipe, given.seed), score, checkpoint)
    finishing.calibrated(model if model.nouns else finishing.with_linker(model, labelled), development, rule).save(
        given.output
    )
    checkpoint.unlink()
    print(f"Wrote {given.output}. Use it with `quotex extract --model {given.output}`.")


def _division(given: Namespace) -> tuple[list[Document], list[Document]]:
    """Documents whose split is `test` are never used."""
    documents = [document for document in read_records(given.labels) if document.split != "test"]
    development = read_records(given.dev) if given.dev else corpora.in_split(documents, "dev")
    if textless := [document.id for document in documents + development if document.text is None]:
        raise QuotexError(f"Document {textless[0]!r} has no `text`. See docs/formats.md for the format.")
    if not development:
        development = random.Random(0).sample(
            documents, min(max(round(_DEV_SHARE * len(documents)), 1), len(documents))
        )
    held = {document.text for document in development}
    labelled = [document for document in documents if document.text not in held]
    if not any(document.quotes for document in labelled):
        raise QuotexError(f"Once development documents are set aside, {given.labels} has no quotation. Label more.")
    return labelled, development


def _own_vectors(documents: list[Document], lang: str) -> Vectors:
    from quotex.support.settings import Settings
    from quotex.text import skipgram

    settings = Settings.load().changed({"pretrain.min_count": 2, "pretrain.subsampling": 0.001}).pretrain
    with tempfile.TemporaryDirectory() as folder:
        skipgram.pretrain((Aligned.of(d, lang).in_tokens().words for d in documents), settings, Path(folder, "vectors"))
        return Vectors.load(Path(folder, "vectors"))
