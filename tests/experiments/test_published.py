"""The committed results: tables follow from records, records from predictions, and those from the shipped models."""

import json
import shutil

import pytest

from experiments import steps
from experiments.joint import joint_runs
from experiments.runs import layout
from experiments.runs.records import Job, Run
from experiments.tables import render, studies
from experiments.tables.source import RunSet
from experiments.thesis import audit, reported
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
    shutil.copytree(ROOT, tmp_path / "results", ignore=shutil.ignore_patterns("*.jsonl"))
    path = tmp_path / "results/folhaquotes/thesis/fold3/run.json"
    record = json.loads(path.read_text())
    counts = record["validation"]["counts"]
    counts.pop("quote") if damage == "lacks a count" else counts["quote"].pop()
    path.unlink() if damage == "missing" else path.write_text(
        json.dumps(record)[: 99 if damage == "cut short" else None]
    )
    with pytest.raises(QuotexError, match=r"fold3/run\.json"):
        list(render.tables(RunSet(tmp_path / "results", "folhaquotes")))


@pytest.mark.parametrize(
    "path",
    sorted(ROOT.glob("*aquotes/*/seed*/test.jsonl")) + sorted(ROOT.glob("webquotes/[!q]*/seed*/test.jsonl")),
    ids=lambda p: "/".join(p.parts[-4:-1]),
)
def test_stored_counts_follow_from_stored_predictions(path):
    corpus, system = path.parts[-4:-2]
    pairs = scoring.aligned(corpora.in_split(corpora.labels(corpus), "test"), read_records(path))
    name, rule = ("direct pairs", scoring.same_span) if system in ("joint", "teacher") else ("pairs", scoring.same_head)
    assert scoring.total(scoring.count_pairs(*pair, rule=rule) for pair in pairs) == Run(path.parent).counts(
        "test", name
    )


def test_no_prediction_file_holds_text():
    assert not [path for path in ROOT.rglob("*.jsonl") if '"text":' in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize(
    ("corpus", "system"),
    [
        pytest.param("folhaquotes", "thesis", marks=needs("mac_morpho")),
        pytest.param("folhaquotes", "joint", marks=needs("mac_morpho")),
        pytest.param("webquotes", "joint", marks=needs("fakebr")),
        pytest.param("polnear", "joint", marks=needs("polnear")),
    ],
)
def test_the_shipped_models_give_the_published_predictions(corpus, system, quotex, tmp_path):
    seed = steps.best_on_dev(Job(joint_runs.family(corpus)[0], system), [ROOT]).seed if system == "joint" else 0
    published = read_records(ROOT / Job(corpus, system, seed).folder / "test.jsonl")[:15]
    write_records(tmp_path / "in.jsonl", [document.unlabelled() for document in published])
    status, out, _ = quotex("predict", "--system", system, "--corpus", corpus, "--documents", tmp_path / "in.jsonl")
    (tmp_path / "out.jsonl").write_bytes(out)

    def labels(documents):
        return [[(q.kind, q.content, q.cue, q.author) for q in document.quotes] for document in documents]

    assert status == 0
    assert labels(read_records(tmp_path / "out.jsonl")) == labels(published)


def test_verify_passes_a_published_seed_and_fails_a_distant_one():
    limits, run = studies.tolerances(RunSet(ROOT, "folhaquotes")), Run(ROOT / "folhaquotes/thesis/seed1")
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
