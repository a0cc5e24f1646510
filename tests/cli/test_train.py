"""`quotex train`, scored on text that it did not train on."""

import json
import re
from dataclasses import replace

import pytest

from quotex import corpora
from quotex.corpora import sample
from quotex.corpora.records import write_records
from quotex.document import Span
from quotex.joint.train import corrections, markup, tuning
from quotex.joint.train.corrections import Label

ARTICLES = [d for d in markup.documents("pt") if any(d.written(s).startswith("que ") for s, _ in d.pieces("indirect"))]
LEARNED = ARTICLES[:40]
UNSEEN = ARTICLES[40:60]


@pytest.fixture
def extracted(quotex, tmp_path):
    def run(documents, *options):
        path = tmp_path / "articles.jsonl"
        path.write_text("".join(json.dumps({"id": d.id, "text": d.text}) + "\n" for d in documents))
        status, out, _ = quotex("extract", path, "--workers", 1, *options)
        assert status == 0
        return list(map(json.loads, out.splitlines()))

    return run


def pieces(records, kind):
    return [piece["text"] for record in records for piece in record["quotes"] if piece["kind"] == kind]


def named(records):
    return {
        (record["id"], piece["text"], piece["speaker"] and piece["speaker"]["name"])
        for record in records
        for piece in record["quotes"]
    }


def share_with_que(records):
    indirect = pieces(records, "indirect")
    return sum(text.startswith("que ") for text in indirect) / len(indirect)


def test_a_convention_is_learned_from_partly_corrected_output(quotex, extracted, build, tmp_path):
    saved = extracted(LEARNED, "--with-text")
    for record in saved[::2]:
        for piece in record["quotes"]:
            if piece["kind"] == "indirect" and piece["text"].startswith("que "):
                piece["start"] += len("que ")
    (tmp_path / "saved.jsonl").write_text("".join(json.dumps(record) + "\n" for record in saved))
    status, out, _ = quotex("train", tmp_path / "saved.jsonl", "-o", tmp_path / "mine.npz")
    assert status == 0
    assert re.search(r"Corrections followed, of \d+ +0 +[1-9]", out.decode())
    before = extracted(UNSEEN)
    after = extracted(UNSEEN, "--model", tmp_path / "mine.npz")
    assert share_with_que(after) < share_with_que(before) / 2
    assert len(pieces(after, "indirect")) >= 0.9 * len(pieces(before, "indirect"))


def test_labels_of_a_few_quotations_do_not_teach_silence(quotex, extracted, build, tmp_path):
    write_records(tmp_path / "few.jsonl", [replace(d, split=None, quotes=d.quotes[:1]) for d in LEARNED])
    status, out, _ = quotex("train", tmp_path / "few.jsonl", "-o", tmp_path / "mine.npz", "--epochs", 4)
    assert status == 0
    assert b"What the labels lack stays as the model has it" in out
    before = set(pieces(extracted(UNSEEN), "direct"))
    after = set(pieces(extracted(UNSEEN, "--model", tmp_path / "mine.npz"), "direct"))
    assert len(before & after) >= 0.95 * len(before) > 10


def test_output_with_no_correction_leaves_the_model_as_it_was(quotex, extracted, build, tmp_path):
    saved = extracted(LEARNED, "--with-text")
    (tmp_path / "saved.jsonl").write_text("".join(json.dumps(record) + "\n" for record in saved))
    assert quotex("train", tmp_path / "saved.jsonl", "-o", tmp_path / "mine.npz", "--epochs", 3)[0] == 0
    before = named(extracted(ARTICLES[40:140]))
    after = named(extracted(ARTICLES[40:140], "--model", tmp_path / "mine.npz"))
    assert len(before & after) >= 0.98 * len(before) > 100


def test_a_model_that_got_worse_says_so(quotex, build, tmp_path, monkeypatch):
    silenced = [replace(d, split="train", quotes=()) for d in LEARNED]
    kept = [replace(d, split="dev") for d in UNSEEN[:6]]
    write_records(tmp_path / "labels.jsonl", [replace(ARTICLES[-1], split="train"), *silenced, *kept])
    arguments = ("-o", tmp_path / "mine.npz", "--complete", "--epochs", 1)
    monkeypatch.setattr(tuning, "RECIPE", replace(tuning.RECIPE, rate=0.01))
    status, _, messages = quotex("train", tmp_path / "labels.jsonl", *arguments)
    assert status == 0
    assert "the new model is worse on the documents set aside" in messages


def test_a_new_language_is_learned_afresh(quotex, build, tmp_path):
    write_records(tmp_path / "labels.jsonl", corpora.in_split(sample.documents(), "train", "dev"))
    write_records(tmp_path / "unseen.jsonl", corpora.in_split(sample.documents(), "test"))
    model = tmp_path / "es.npz"
    found = tmp_path / "found.jsonl"
    assert quotex("train", tmp_path / "labels.jsonl", "--lang", "es", "--epochs", 60, "-o", model)[0] == 0
    assert quotex("extract", tmp_path / "unseen.jsonl", "--model", model, "-o", found)[0] == 0
    _, out, _ = quotex("evaluate", tmp_path / "unseen.jsonl", found)
    assert float(re.search(r"direct spans.* ([\d.]+)  \d", out.decode())[1]) > 70


def test_the_output_may_not_be_an_input(quotex, tmp_path):
    write_records(tmp_path / "labels.jsonl", LEARNED)
    status, _, messages = quotex("train", tmp_path / "labels.jsonl", "-o", tmp_path / "labels.jsonl")
    assert status == 1
    assert "is one of the inputs" in messages


ANSWER = markup.parsed(
    "a",
    "train",
    "A=person B=person\n{A|Ana Prado} viu {B|Rui Lemos}. "
    '"{d1|Sim}", disse {a1 A.m|ele}. "{d2|Não}", disse {a2 B|Lemos}.',
)


@pytest.mark.parametrize(
    ("number", "change", "expected"),
    [
        (0, {"name": "Rui Lemos"}, {("Sim", "ele", "Rui Lemos"), ("Não", "Lemos", "Rui Lemos")}),
        (0, {"is_nameless": True}, {("Sim", "ele", None), ("Não", "Lemos", "Rui Lemos")}),
        (1, {"name": "ana prado"}, {("Sim", "ele", "Ana Prado"), ("Não", "ele", "Ana Prado")}),
        (1, {"is_wrong": True}, {("Sim", "ele", "Ana Prado")}),
    ],
)
def test_a_correction_changes_its_piece_and_no_other(number, change, expected):
    quote = ANSWER.quotes[number]
    corrected = corrections.laid_over(ANSWER, [Label("direct", quote.content[0], None, quote.author, **change)], False)
    found = {
        (ANSWER.written(span), ANSWER.written(by), name) for _, span, by, name in corrections.items(corrected.labels)
    }
    assert found == expected
    assert quote.content[0] in corrected.changed
    assert ANSWER.quotes[1 - number].content[0] not in corrected.changed


@pytest.mark.parametrize("complete", [True, False])
def test_a_piece_that_complete_labels_lack_is_a_correction(complete):
    first, second = ANSWER.quotes
    corrected = corrections.laid_over(ANSWER, [Label("direct", first.content[0], first.cue, first.author)], complete)
    assert corrected.changed == (second.content if complete else ())


@pytest.mark.parametrize(("name_confidence", "is_correction"), [(0.4, False), (0.9, True)])
def test_a_speaker_that_was_withheld_is_no_correction(name_confidence, is_correction):
    quote = replace(ANSWER.quotes[0], name_confidence=name_confidence)
    label = Label("direct", quote.content[0], quote.cue, None)
    corrected = corrections.laid_over(replace(ANSWER, quotes=(quote,)), [label], False, name_threshold=0.5)
    assert bool(corrected.changed) == is_correction


def test_a_name_that_the_text_lacks_changes_nothing():
    label = Label("direct", Span(26, 29), None, ANSWER.quotes[0].author, "Eva Nunes")
    assert corrections.laid_over(ANSWER, [label], False).changed == ()
