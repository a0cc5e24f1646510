"""The steps behind Make, on the sample corpus at tiny sizes."""

import os
import re
import signal
import threading
import time
from dataclasses import replace
from functools import partial

import pytest
from distributed import Client, LocalCluster

from experiments import __main__ as make
from experiments import steps
from experiments.joint import joint_runs
from experiments.runs import jobs, layout
from experiments.runs.records import RECORD, Job, Run
from quotex.joint.recipe import Recipe
from quotex.nn import graphs
from quotex.support import cluster
from quotex.support.errors import QuotexError


@pytest.fixture
def step(build, tiny_file, capfd):
    def run(*arguments, settings=tiny_file):
        status = make.main([*map(str, arguments), "--corpus", "sample", "--settings", str(settings)])
        out, err = capfd.readouterr()
        assert status == 0, err
        return out

    run("pretrain")
    return run


def test_a_changed_setting_rebuilds_what_it_outdates_and_nothing_else(step, build, tiny_file, tmp_path):
    assert "Finished sample/thesis/seed0" in step("train")
    record = Run(build / "results/sample/thesis/seed0")
    assert record.get("commit") and record.get("machine") and record.get("data")
    assert "Finished" not in step("train")
    windows = sorted((build / "windows").rglob("*"))
    changed = tmp_path / "changed.toml"
    changed.write_text(tiny_file.read_text().replace("rho = 0.98", "rho = 0.9"))
    assert "up to date" in step("pretrain", settings=changed)
    assert sorted((build / "windows").rglob("*")) == windows
    job = Job("sample", "thesis", settings_file=tiny_file)
    assert jobs.is_done(job, [layout.fresh()])
    assert not jobs.is_done(replace(job, settings_file=changed), [layout.fresh()])
    assert "Finished sample/rules/seed0" in step("train", "--system", "rules", "--force")

    assert "Wrote" in step("errors")
    assert "<mark>" in (build / "errors-sample-thesis.html").read_text(encoding="utf-8")
    step("label-check")
    assert len((build / "label-check-sample.csv").read_text(encoding="utf-8").splitlines()) == 51


def test_the_user_s_own_text_joins_pretraining(step, build, tmp_path):
    (tmp_path / "wiki").mkdir()
    (tmp_path / "wiki" / "a.txt").write_text("jabuticaba " * 5)
    assert "user: 5 tokens" in step("pretrain", "--text", tmp_path / "wiki")
    assert b"jabuticaba" in (build / "embeddings" / "sample.bin").read_bytes()


def test_mentors_train_first_and_once_and_a_change_to_them_outdates_their_pupil(step, build, monkeypatch):
    recipe = Recipe(dimensions=4, units=3, epochs=1, batch_tokens=400)
    monkeypatch.setitem(joint_runs.RECIPES, ("joint", "sample"), recipe)
    monkeypatch.setitem(joint_runs.RECIPES, ("mentor", "sample"), replace(recipe, units=5))
    monkeypatch.setattr(cluster, "cores", lambda: 1)
    monkeypatch.setattr(graphs, "Graphs", partial(graphs.Graphs, interpreted=True))

    def finished(seed):
        return re.findall(r"Finished sample/(\S+)", step("train", "--system", "joint", "--seed", seed))

    assert finished(0) == ["mentor/seed0", "mentor/seed1", "mentor/seed2", "joint/seed0"]
    (build / "models/mentor-sample-seed1.npz").unlink()
    assert finished(1) == ["mentor/seed1", "joint/seed1"]
    assert finished(1) == []
    monkeypatch.setitem(joint_runs.RECIPES, ("mentor", "sample"), replace(recipe, units=6))
    assert not jobs.is_done(Job("sample", "joint"), [layout.fresh()])


def test_jobs_finish_on_a_cluster_that_loses_a_worker(step, build, tiny_file):
    base = Job("sample", "thesis", settings_file=tiny_file, changes={"training.tasks": ["quote"]})
    wanted, killed = [replace(base, fold=fold) for fold in range(2)], []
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


def test_grid_cross_validates_every_combination(tmp_path, monkeypatch):
    asked = []

    def stop(self, wanted):
        asked.extend(wanted)
        raise KeyboardInterrupt

    monkeypatch.setattr(steps.Options, "run", stop)
    (tmp_path / "grid.toml").write_text('"quote.rate" = [0.1, 1.0]\n[mention]\nl2 = [0.0, 0.1, 0.2]\n')
    with pytest.raises(KeyboardInterrupt):
        steps.grid(steps.Options(Job("sample", "thesis")), tmp_path / "grid.toml")
    assert len({job.folder for job in asked}) == 2 * 3 * 5
    assert {(job.settings.quote.rate, job.settings.mention.l2) for job in asked} == {
        (r, l2) for r in (0.1, 1) for l2 in (0, 0.1, 0.2)
    }
    (tmp_path / "grid.toml").write_text('"quote.rate" = 0.1')
    with pytest.raises(QuotexError, match="list of values"):
        steps.grid(steps.Options(Job("sample", "thesis")), tmp_path / "grid.toml")
