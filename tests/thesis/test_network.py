import json
import os
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from experiments.thesis import synthetic
from quotex import corpora
from quotex.nn import backend
from quotex.nn.arrays import NUMPY
from quotex.nn.graphs import Graphs, assign, values
from quotex.support.errors import QuotexError
from quotex.support.settings import TASKS
from quotex.thesis import examples, network, training
from quotex.thesis.model import Model
from quotex.thesis.trainer import Trainer
from quotex.thesis.windows import Dictionary

WORDS = 40


@pytest.fixture(scope="module")
def compiled(xp, tiny):
    trainer = Trainer(xp, tiny, *synthetic.problem(tiny, WORDS, 30), 0)
    return trainer, values(trainer.variables)


@pytest.fixture
def trainer(compiled):
    assign(compiled[0].variables, compiled[1])
    return compiled[0]


@pytest.fixture(scope="module")
def problem(tiny, tagged_sample):
    documents = corpora.in_split(tagged_sample, "train")
    dictionary = Dictionary.build(sorted({word.lower() for d in documents for word in d.words}), documents, tiny)
    model = Model(tiny, dictionary, network.initial_weights(dictionary, np.zeros((0, 6), "f4"), tiny, 0))
    return model, examples.labelled(documents, dictionary, tiny)


@pytest.mark.parametrize("task", TASKS)
def test_gradients_match_finite_differences(trainer, tiny, task):
    xp, batch, weights = (
        Graphs(interpreted=True),
        trainer.batch(task, 0),
        network.used_by(task, values(trainer.weights)),
    )
    variables, inputs = xp.shared(weights), xp.inputs(batch)
    symbolic = xp.gradients(sum(network.losses(xp, variables, task, inputs, tiny)), variables)
    exact, random = {name: weight.astype(float) for name, weight in weights.items()}, np.random.default_rng(0)
    for name, gradient in zip(weights, xp.function(inputs, list(symbolic.values()))(batch), strict=True):
        direction = random.normal(size=gradient.shape)
        up, down = (
            sum(network.losses(NUMPY, exact | {name: exact[name] + h * direction}, task, batch, tiny))
            for h in (1e-6, -1e-6)
        )
        assert (gradient * direction).sum() == pytest.approx((up - down) / 2e-6, rel=1e-3, abs=1e-5), name


@pytest.mark.parametrize("task", TASKS)
def test_a_step_changes_the_shared_layers_and_no_other_head(trainer, task):
    before = values(trainer.weights)
    trainer.steps[task](trainer.batch(task, 0))
    changed = {name for name, weight in values(trainer.weights).items() if (weight != before[name]).any()}
    assert changed == {name for name in before if name.split(".")[0] in ("shared", task)}


@pytest.mark.parametrize("task", TASKS)
def test_skipping_repeats_changes_nothing_and_numpy_agrees(trainer, tiny, task):
    windows = trainer.examples[task].windows[[0, 1, 0, 0, 2]]
    skipping, whole = (examples.batch(task, windows, tiny, skip) for skip in (True, False))
    assert len(skipping["words"]) < len(whole["words"])
    expected = network.log_probabilities(NUMPY, values(trainer.weights), task, whole, tiny)
    np.testing.assert_allclose(trainer.forward[task](skipping)[0], expected, atol=1e-5)


def test_everything_is_float32(trainer):
    trainer.round(0)
    assert {str(array.dtype) for array in values(trainer.variables).values()} == {"float32"}


def test_a_loss_that_is_not_finite_stops_training(trainer):
    broken = trainer.weights["shared.lstm.U"]
    broken.set_value(broken.get_value() * np.float32("nan"))
    with pytest.raises(QuotexError, match=r"loss is nan in round 4, task quote\. Lower the rate"):
        trainer.round(4)


def test_an_interrupted_run_resumes_with_the_same_result(problem, tmp_path, monkeypatch):
    (model, data), xp, real_round, seen = problem, Graphs(interpreted=True), Trainer.round, []
    whole, curve = training.fit(xp, model, data, data, 0)

    def interrupted_once(self, number):
        seen.append(number)
        if seen == list(range(8)):
            raise KeyboardInterrupt
        return real_round(self, number)

    monkeypatch.setattr(Trainer, "round", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        training.fit(xp, model, data, data, 0, tmp_path / "checkpoint.npz")
    resumed, resumed_curve = training.fit(xp, model, data, data, 0, tmp_path / "checkpoint.npz")
    assert seen[8:] == list(range(6, 12))
    assert resumed_curve == curve
    assert all((resumed.weights[name] == weight).all() for name, weight in whole.weights.items())


def test_training_stops_when_development_scores_stop_rising(problem, monkeypatch):
    model, data = problem
    scores = iter([50, 60, 55, 60, 99])
    monkeypatch.setattr(Trainer, "score", lambda *_: next(scores))
    settings = model.settings.changed({"training.tasks": ["quote"], "training.patience": 2, "training.check_every": 1})
    _, curve = training.fit(Graphs(interpreted=True), replace(model, settings=settings), data, data, 0)
    assert [point["score"] for point in curve] == [50, 60, 55, 60]


def test_a_saved_model_predicts_the_same_with_or_without_labels(problem, tmp_path):
    problem[0].save(tmp_path / "model.npz")
    model = Model.load(tmp_path / "model.npz")
    model.weights["quote.output.b"][1] = 9  # so that there is something to predict
    assert model.dictionary == problem[0].dictionary
    for document in corpora.load("sample")[:4]:
        assert model.predict(document).quotes
        assert model.predict(document) == model.predict(document.unlabelled())


_TEN_STEPS = """
import json, sys
from pathlib import Path
from experiments.thesis import synthetic
from quotex.nn.graphs import Graphs
from quotex.support.settings import Settings
from quotex.thesis.trainer import Trainer
settings = Settings.load(Path(sys.argv[2]))
trainer = Trainer(Graphs(sys.argv[1]), settings, *synthetic.problem(settings, int(sys.argv[3]), 30), 0)
print(json.dumps([trainer.round(number) for number in range(10)]))
"""


@pytest.mark.skipif(not (find_spec("pytensor") and find_spec("jax")), reason="needs the `gpu` extra")
@pytest.mark.parametrize("device", ["pytensor", "jax-cpu"])
def test_other_back_ends_give_the_same_losses_over_ten_steps(trainer, tiny_file, device):
    done = subprocess.run(
        [sys.executable, "-c", _TEN_STEPS, device, tiny_file, str(WORDS)], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    np.testing.assert_allclose(json.loads(done.stdout), [trainer.round(number) for number in range(10)], rtol=1e-4)


@pytest.mark.parametrize("device", ["gpu", "cuda0", "tpu"])
def test_a_device_that_is_not_there_is_an_error_and_never_a_cpu_run(device, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    monkeypatch.setenv("JAX_PLATFORMS", "cpu")
    done = subprocess.run(
        [sys.executable, "-m", "experiments", "train", "--corpus", "sample", "--device", device],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("quotex: ")
    assert "gpu" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_child_process_does_not_inherit_our_compile_cache(xp):
    assert "base_compiledir" not in os.environ.get("THEANO_FLAGS", "") + os.environ.get("PYTENSOR_FLAGS", "")


def test_a_missing_compiler_is_named(monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    with pytest.raises(QuotexError, match=r"no-such-compiler was not found\. Install g\+\+"):
        backend.compiler()
