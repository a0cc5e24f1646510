"""The steps behind Make, on the sample corpus at tiny sizes."""

import os
import re
import shutil
import signal
import threading
import time
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster

from experiments import __main__ as make
from experiments import steps
from experiments.runs import grids, jobs, layout, plan
from experiments.runs.records import RECORD, Job, Run
from quotex.support.errors import QuotexError


@pytest.fixture
def step(build, quick_training, tiny_file, capfd):
    def run(*arguments, settings=tiny_file, status=0):
        given = make.main([*map(str, arguments), "--corpus", "sample", "--settings", str(settings)])
        out, err = capfd.readouterr()
        assert given == status, err
        return out + err

    run("pretrain")
    return run


@pytest.fixture
def published(tmp_path, monkeypatch):
    """An empty folder in the place of `results/`."""
    monkeypatch.setattr(layout, "published", lambda: tmp_path / "results")
    return tmp_path / "results"


def edited(file, old, new, folder):
    assert old in file.read_text()
    (folder / "edited.toml").write_text(file.read_text().replace(old, new))
    return folder / "edited.toml"


def finished(output):
    return re.findall(r"Finished sample/(\S+)", output)


def test_a_changed_setting_rebuilds_what_it_outdates_and_nothing_else(step, build, tiny_file, tmp_path):
    def made(settings):
        """Whether the vectors, the windows and the network were each made anew."""
        windows = set((build / "windows").rglob("*.npz"))
        output = step("pretrain", settings=settings) + step("train", "--seed", 1, settings=settings)
        return "Wrote" in output, set((build / "windows").rglob("*.npz")) != windows, bool(finished(output))

    assert made(tiny_file) == (False, True, True)
    assert made(tiny_file) == (False, False, False)
    changed = edited(tiny_file, "rho = 0.98", "rho = 0.9", tmp_path)
    assert made(changed) == (False, False, True)
    assert Run(build / "results/sample/thesis/seed1").get("settings", "quote", "rho") == 0.9
    assert made(edited(changed, "candidates_before = 15", "candidates_before = 4", tmp_path)) == (False, True, True)
    assert made(edited(changed, "negatives = 10", "negatives = 3", tmp_path)) == (True, False, True)


def test_make_ends_with_one_screen_and_leaves_pages_to_review(step, build):
    output = step("all")
    run = Run(build / "results/sample/thesis/seed0")
    assert run.get("commit") and run.get("machine") and run.get("data")
    counts = run.counts("test", "pairs")
    screen = output[output.index("Seed 0 on sample") :].splitlines()
    assert len(screen) <= 20 and len(output.splitlines()) <= 40
    assert ["Whole", "system,", "counted", f"{counts.f1:.1f}", str(counts), "-", "89.43"] in map(str.split, screen)
    assert str(build / "results/report.html") in output
    assert "Attribution accuracy" in (build / "results/sample/csv/fit.csv").read_text(encoding="utf-8")
    assert "It has 1 of 5 runs" in (build / "results/report.html").read_text(encoding="utf-8")
    assert finished(step("train", "--system", "rules", "--force")) == ["rules/seed0"]

    step("errors")
    spans = run.counts("test", "spans")
    page = (build / "errors-sample-thesis.html").read_text(encoding="utf-8")
    assert (page.count(">Spurious, "), page.count(">Missed, ")) == (spans.fp, spans.fn)


def test_the_label_check_has_fifty_rows_and_never_replaces_a_sheet(step, build):
    step("label-check")
    assert len((build / "label-check-sample.csv").read_text(encoding="utf-8").splitlines()) == 51
    assert "Move it away" in step("label-check", status=1)


def test_the_user_s_own_text_joins_pretraining(step, build, tmp_path):
    (tmp_path / "wiki").mkdir()
    (tmp_path / "wiki" / "a.txt").write_text("jabuticaba " * 5)
    assert "user: 5 tokens" in step("pretrain", "--text", tmp_path / "wiki")
    assert b"jabuticaba" in (build / "embeddings" / "sample.bin").read_bytes()


def test_jobs_finish_on_a_cluster_that_loses_a_worker(step, build, tiny_file):
    base = Job("sample", "thesis", settings_file=tiny_file, changes={"training.tasks": ["quote"]})
    wanted = [replace(base, fold=fold) for fold in range(2)]
    killed = []
    options = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **options) as local, Client(local, set_as_default=False) as watcher:
        processes = watcher.run(os.getpid)

        def kill_a_busy_worker():
            while not (busy := [address for address, tasks in watcher.processing().items() if tasks]):
                time.sleep(0.05)
            killed.append(processes[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        jobs.run(wanted, [layout.fresh()], scheduler=local.scheduler_address)
    assert killed
    assert all((layout.fresh() / job.folder / RECORD).exists() for job in wanted)


def test_a_grid_has_every_combination_and_settings_that_share_a_key_change_together(tmp_path):
    file = tmp_path / "grid.toml"
    file.write_text('"quote.rate, quote.l2" = [[0.1, 0], [1.0, 2]]\n[mention]\nl2 = [0.0, 0.1]\n')
    assert [tuple(point.items()) for point in grids.points(file)] == [
        (("quote.rate", rate), ("quote.l2", l2), ("mention.l2", other))
        for rate, l2 in ((0.1, 0), (1.0, 2))
        for other in (0.0, 0.1)
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [('"quote.rate" = 0.1', "list of values"), ('"quote.l2, mention.l2" = [0.1]', "list of 2"), ("=", "TOML file")],
)
def test_a_bad_grid_is_an_error_that_says_how_to_write_one(text, message, tmp_path):
    (tmp_path / "grid.toml").write_text(text)
    with pytest.raises(QuotexError, match=message):
        steps.grid(steps.Options(Job("sample", "thesis")), tmp_path / "grid.toml")


def test_grid_runs_each_point_once_and_skips_what_is_published(step, published, tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "FOLDS", 1)
    (tmp_path / "grid.toml").write_text('"quote.l2" = [0.01, 1.0]')
    output = step("grid", "--grid", tmp_path / "grid.toml")
    ordinary, stronger = finished(output)
    assert ordinary == "thesis/fold0"
    run = Run(layout.fresh() / "sample" / stronger)
    assert run.get("settings", "quote", "l2") == 1.0
    assert f"{{'quote.l2': 1.0}}: quote {run.counts('validation', 'quote').f1:.1f}" in output

    shutil.move(layout.fresh(), published)
    again = step("grid", "--grid", tmp_path / "grid.toml")
    assert finished(again) == []
    scores = [line for line in output.splitlines() if "quote.l2" in line]
    assert again.splitlines()[-2:] == scores


def test_verify_trains_anew_and_holds_the_run_against_the_published_seeds(step, published):
    assert "no published seeds" in step("verify", status=1)
    step("train", "--seed", 1)
    for seed in range(plan.SEEDS):
        shutil.copytree(layout.fresh() / "sample/thesis/seed1", published / f"sample/thesis/seed{seed}")
    output = step("verify", "--seed", 1)
    assert finished(output) == ["thesis/seed1"]
    assert output.count("within") == 4


def test_experiments_runs_only_what_is_missing(step, published, tiny_file, monkeypatch):
    def networks(base):
        return [base, plan.gold_names(base)[0]]

    monkeypatch.setattr(plan, "networks", networks)
    step("train")
    shutil.move(layout.fresh(), published)
    wanted = [f"{system}/gold-names-seed0" for system in ("thesis", *plan.BASELINES)]
    assert finished(step("experiments")) == wanted
    assert all((layout.fresh() / "sample" / folder / "breakdown.json").exists() for folder in wanted)
    assert finished(step("experiments")) == []
