"""The committed results: tables follow from records, records from predictions, and those from the shipped models."""

import json
import shutil

import pytest

from experiments import steps
from experiments.runs import layout, plan
from experiments.runs.records import Job, Run
from experiments.tables import numbered, render, studies
from experiments.tables.source import RunSet
from experiments.thesis import audit, breakdown, counted, reported
from quotex import corpora, scoring
from quotex.corpora.records import read_records, write_records
from quotex.scoring import Counts
from quotex.support.errors import QuotexError
from tests.conftest import needs

ROOT = layout.published()


def test_the_tables_and_the_readme_s_figures_are_not_stale():
    assert not list(render.stale()), "run `make tables`"


def test_every_table_of_the_thesis_is_there():
    text = (ROOT / "folhaquotes" / "tables.md").read_text(encoding="utf-8")
    for number in ("1.1", "2.1", "3.1", *(f"5.{n}" for n in range(1, 14))):
        assert f"## Table {number}:" in text


@pytest.mark.parametrize("damage", ["missing", "cut short", "lacks a count", "lacks a document"])
def test_a_bad_record_is_an_error_that_names_it(damage, tmp_path):
    shutil.copytree(ROOT, tmp_path / "results", ignore=shutil.ignore_patterns("joint*", "mentor", "qsample*"))
    path = tmp_path / "results/folhaquotes/thesis/fold3/run.json"
    record = json.loads(path.read_text())
    counts = record["validation"]["counts"]
    if damage == "lacks a count":
        counts.pop("quote")
    if damage == "lacks a document":
        counts["quote"].pop()
    path.write_text(json.dumps(record)[: 99 if damage == "cut short" else None])
    if damage == "missing":
        path.unlink()
    with pytest.raises(QuotexError, match=r"fold3/run\.json"):
        list(numbered.tables(RunSet(tmp_path / "results", "folhaquotes")))


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("*/*/*/test-gold-mentions.jsonl")), ids=lambda path: "/".join(path.parts[-4:-1])
)
def test_stored_counts_follow_from_stored_predictions(path):
    gold = corpora.in_split(corpora.labels(path.parts[-4]), "test")
    for file, count in (("test.jsonl", "pairs"), (path.name, "pairs, gold mentions")):
        pairs = scoring.aligned(gold, read_records(path.with_name(file)))
        found = scoring.total(scoring.count_pairs(*pair, rule=scoring.same_head) for pair in pairs)
        assert found == Run(path.parent).counts("test", count)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("folhaquotes/*/*/test-gold-mentions.jsonl")), ids=lambda path: "/".join(path.parts[-3:-1])
)
def test_each_run_has_a_current_breakdown_whose_kinds_add_up_to_its_counts(path):
    run = counted.CountedRun(path.parent)
    for count in ("spans", "pairs", "pairs, gold mentions"):
        parts = run.rows("test", f"{count}: whole sentences") + run.rows("test", f"{count}: fragments")
        assert parts.tolist() == run.rows("test", count).tolist()


def test_a_breakdown_of_other_predictions_is_an_error(tmp_path):
    folder = shutil.copytree(ROOT / "folhaquotes/thesis/seed0", tmp_path / "seed0")
    shutil.copy(ROOT / "folhaquotes/thesis/seed1/test.jsonl", folder)
    with pytest.raises(QuotexError, match="not counted from the predictions"):
        counted.CountedRun(folder)


@needs("mac_morpho")
def test_a_published_breakdown_follows_from_its_predictions():
    job = Job(plan.STAND_IN, "thesis", seed=1)
    stored = json.loads((ROOT / job.folder / counted.FILE).read_text())
    assert breakdown.count(job, ROOT / job.folder)["counts"] == stored["counts"]


def test_no_prediction_file_holds_text():
    assert not [path for path in ROOT.rglob("*.jsonl") if '"text":' in path.read_text(encoding="utf-8")]


@needs("mac_morpho")
def test_the_shipped_model_gives_the_published_predictions_on_every_test_document(quotex, tmp_path):
    tested = corpora.in_split(corpora.labels("folhaquotes"), "test")
    write_records(tmp_path / "in.jsonl", [document.unlabelled() for document in tested])
    arguments = ("--system", "thesis", "--corpus", "folhaquotes", "--documents", tmp_path / "in.jsonl")
    status, out, _ = quotex("predict", *arguments)
    (tmp_path / "out.jsonl").write_bytes(out)
    assert status == 0
    # Whole records: spans, authors, mentions, and the names and confidences that this system leaves empty.
    assert read_records(tmp_path / "out.jsonl") == read_records(ROOT / "folhaquotes/thesis/seed0/test.jsonl")


def test_verify_passes_a_published_seed_and_fails_a_distant_one():
    limits = studies.tolerances(RunSet(ROOT, "folhaquotes"))
    run = Run(ROOT / "folhaquotes/thesis/seed1")
    assert steps.compare(run, limits) == 0
    assert steps.compare(run, limits | {"pairs": (reported.SYSTEM["thesis"].f1, limits["pairs"][1])}) == 1


def test_audit_arithmetic():
    assert audit.fitting_counts(reported.QUOTE_TEST["thesis"], range(1, 300)) == [Counts(163, 7, 10)]
    assert audit.fitting_counts(reported.MENTION_TEST, range(388, 389)) == [Counts(384, 76, 4)]
    assert audit.product(reported.QUOTE_TEST["thesis"], 98.96, 94.6) == pytest.approx(
        (90.7025, 88.1958, 89.4316), abs=1e-4
    )


def test_a_finding_whose_arithmetic_fails_is_dropped(monkeypatch):
    def claims():
        return " ".join(finding.claim for finding in audit.findings())

    assert "equals a product" in claims()
    monkeypatch.setitem(reported.ATTRIBUTION, "test", 93.0)
    assert "equals a product" not in claims()
