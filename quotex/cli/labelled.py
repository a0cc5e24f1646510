"""The commands that work on label files: `quotex predict`, `quotex evaluate` and `quotex train`."""

import json
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quotex import corpora, scoring, systems
from quotex.corpora.records import read_lines, read_records, to_line
from quotex.document import Document, Span
from quotex.extraction import ModelSpec
from quotex.scoring import Counts, speakers
from quotex.support.errors import QuotexError

AUTHOR_RULES = {"exact": scoring.same_span, "first-token": scoring.same_head, "overlap": scoring.overlapping}
_SHARES = {
    "names": "names right: {right:.1f}% (right/wrong/unnamed: {counts})",
    "given names": "wrong names: {wrong:.1f}% ({counts.fp} of {given} given)",
    "full names": "full names: {right:.1f}% (right/wrong/not given: {counts})",
    "types": "types right: {right:.1f}% (right/wrong/not given: {counts})",
}

Extracted = Mapping[tuple[str, Span], Mapping[str, Any]]  # the `speaker` of each piece, by its kind and span


def predict(given: Namespace) -> None:
    """Print a system's labels for the documents of a label file."""
    documents = corpora.with_text(corpora.known(given.corpus), read_records(given.documents))
    path = systems.model_path(given.model) if given.model else None
    if not systems.SYSTEMS[given.system].extracts:
        from quotex.thesis.model import shipped_path

        path = path or shipped_path(given.corpus)
    system = ModelSpec(corpora.language(given.corpus), path, given.system).load()
    for document in documents:
        sys.stdout.buffer.write(f"{to_line(system.predict(document))}\n".encode(errors="backslashreplace"))


def evaluate(given: Namespace) -> None:
    """Print the scores of predictions, or of the output of `quotex extract`, against labels."""
    gold = read_records(given.gold)
    if given.split:
        gold = corpora.in_split(gold, given.split)
    if given.corpus:
        gold = corpora.with_text(corpora.known(given.corpus), gold)
    if not gold:
        raise QuotexError(f"{given.gold} has no documents to score. Check the file, and --split.")
    has_names = any(entity.named for document in gold for entity in document.entities)
    has_text = all(document.text is not None or document.words for document in gold)
    extracted = _extracted_speakers(given.predicted)
    totals: dict[str, Counts] = defaultdict(Counts)
    for labels, found in scoring.aligned(gold, read_records(given.predicted)):
        found = replace(found, text=labels.text, words=labels.words)
        counts = _counts(labels, found, extracted[found.id], AUTHOR_RULES[given.authors], has_names and has_text)
        for name, row in counts.items():
            totals[name] += row
    print(
        f"{given.predicted} against {given.gold}: {len(gold)} documents, {given.authors} authors, {scoring.SIGNATURE}"
    )
    _print(totals)


def train(given: Namespace) -> None:
    """Train a model, and write it to the output file."""
    from quotex.cli import train as training

    training.train(given, AUTHOR_RULES[given.authors])


def _counts(
    labels: Document, found: Document, extracted: Extracted, rule: scoring.AuthorRule, with_speakers: bool
) -> dict[str, Counts]:
    names = {Span(own["start"], own["end"]): own["name"] for own in extracted.values() if own.get("name")}
    counts = scoring.count_all(labels, found, rule, found.names_by_mention() | names)
    if with_speakers:
        said = [_described(piece, extracted.get((piece.kind, piece.span))) for piece in speakers.said_in(found)]
        counts |= speakers.count_speakers(speakers.said_in(labels), said)
    return counts


def _described(piece: speakers.Said, speaker: Mapping[str, Any] | None) -> speakers.Said:
    if speaker is None:
        return piece
    fields: dict[str, Any] = {
        key: speakers.comparable(speaker.get(key)) for key in ("name", "type", *speakers.ATTRIBUTES)
    }
    return piece._replace(**fields)


def _extracted_speakers(path: Path) -> Mapping[str, Extracted]:
    """By document. `quotex extract` gives a speaker in words, where the label format has spans."""
    read_records(path)  # so that a faulty line is named
    found: dict[str, dict[tuple[str, Span], Any]] = defaultdict(dict)
    for record in map(json.loads, filter(str.strip, read_lines(path))):
        for quote in record.get("quotes") or ():
            if quote.get("speaker") and "start" in quote:
                found[str(record["id"])][quote["kind"], Span(quote["start"], quote["end"])] = quote["speaker"]
    return found


def _print(totals: Mapping[str, Counts]) -> None:
    print(f"{'':26}{'P':>6}{'R':>7}{'F1':>7}  TP/FP/FN")
    for name, counts in totals.items():
        if name not in _SHARES:
            print(f"{name:26}{counts.precision:6.1f}{counts.recall:7.1f}{counts.f1:7.1f}  {counts}")
    for name, line in _SHARES.items():
        if (counts := totals.get(name, Counts())) != Counts():
            right = scoring.share_right(counts)
            print(line.format(right=right, wrong=100 - right, counts=counts, given=counts.tp + counts.fp))
