"""How closely a trained network fits its own training documents, and what training did to its pretrained vectors."""

import numpy as np

from experiments.runs import layout
from experiments.runs.records import Job, Run
from experiments.thesis import counted, subtasks, thesis_runs
from quotex.support.storage import fingerprint, write_json
from quotex.text.vectors import Vectors
from quotex.thesis.examples import labelled
from quotex.thesis.model import Model, shipped_path


def refresh(job: Job) -> None:
    """Write the measures of a run's model to `build/`, if they are missing, and its model and vectors are at hand."""
    fresh = layout.fresh() / job.folder
    if counted.has_predictions(fresh):
        folder = fresh
        model_file = layout.fresh_models() / layout.model_name(job)
    else:
        folder = layout.published() / job.folder
        model_file = shipped_path(job.corpus)
    if not (counted.has_predictions(folder) and model_file.exists()):
        return
    key = counted.key(folder)
    if layout.is_current(folder / counted.FIT_FILE, counted.FIT_FORMAT, key):
        return
    vectors = Vectors.load(layout.vectors(job.corpus)).matrix
    if fingerprint(vectors.tobytes()) == Run(folder).get("vectors"):
        measures = measure(job, Model.load(model_file), vectors)
        write_json(fresh / counted.FIT_FILE, counted.FIT_FORMAT, {"key": key, **measures})


def measure(job: Job, model: Model, vectors: np.ndarray) -> dict[str, object]:
    """Each task's TP, FP and FN on the training documents, and the mean length of a word vector before and after."""
    training, _, _ = thesis_runs.division(job)
    counts = {}
    for task, (windows, labels) in labelled(training, model.dictionary, model.settings).items():
        found = subtasks.task_counts(task, labels, model.classes(task, windows))
        counts[task] = [found.tp, found.fp, found.fn]
    trained = model.weights["shared.words"][: len(vectors)]
    lengths = {"before": _mean_length(vectors), "after": _mean_length(trained)}
    return {"training counts": counts, "vector length": lengths}


def _mean_length(vectors: np.ndarray) -> float:
    return round(float(np.linalg.norm(vectors, axis=1).mean()), 3)
