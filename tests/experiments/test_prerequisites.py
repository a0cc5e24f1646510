from types import SimpleNamespace

import pytest

from experiments.runs import jobs, layout
from experiments.runs.records import Job, Outcome
from quotex.support import cluster
from tests.conftest import needs

BEFORE = {"pupil": ["mentor"], "mentor": ["teacher"], "teacher": []}


@pytest.fixture
def executed(tmp_path, monkeypatch):
    """The folders of the jobs that ran, with a runner that trains nothing."""
    folders = []

    def execute(job, key):
        folders.append(f"{job.system}/{job.folder.name}")
        return Outcome({job.folder: {}})

    def prerequisites(job):
        return [Job(job.corpus, system) for system in BEFORE[job.system]]

    runner = SimpleNamespace(inputs=lambda job: {}, execute=execute, prerequisites=prerequisites)
    monkeypatch.setattr(jobs, "runner", lambda job: runner)
    monkeypatch.setattr(cluster, "cores", lambda: 1)
    monkeypatch.setenv("QUOTEX_BUILD", str(tmp_path))
    return folders


def test_prerequisites_run_first_and_once_and_are_not_forced(executed):
    pupils = [Job("sample", "pupil", seed) for seed in range(2)]
    jobs.run([*pupils, Job("sample", "mentor")], [layout.fresh()])
    assert executed == ["teacher/seed0", "mentor/seed0", "pupil/seed0", "pupil/seed1"]
    executed.clear()
    jobs.run(pupils, [layout.fresh()], force=True)
    assert executed == ["pupil/seed0", "pupil/seed1"]


def test_a_finished_job_needs_no_prerequisite(executed):
    pupil = Job("sample", "pupil")
    jobs.run([pupil], [layout.fresh()])
    (layout.fresh() / "sample/mentor/seed0/run.json").unlink()
    executed.clear()
    jobs.run([pupil], [layout.fresh()])
    assert executed == []


@needs("polnear", "litbank")
def test_the_published_run_of_textacy_is_current():
    assert jobs.is_done(Job("polnear", "textacy"), [layout.published()])
