"""The runs behind the published tables."""

from dataclasses import replace
from typing import Any

from experiments.runs.records import Job

BASELINES = ("rules", "etl", "sp-wis")
FOLDS = 5
SEEDS = 5
JOINT_SEEDS = 3
SEED_COUNTS = {"thesis": SEEDS, "joint": JOINT_SEEDS, "mentor": JOINT_SEEDS}  # any other system has one
# Each is one run, scored on the development documents: what it tests, and the settings that it changes.
ABLATIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "quote-alone": ("Quotation task alone", {"training.tasks": ["quote"]}),
    "mention-alone": ("Mention task alone", {"training.tasks": ["mention"]}),
    "attribution-alone": ("Attribution task alone", {"training.tasks": ["attribution"]}),
    "no-pretraining": ("No pretraining", {"network.pretrained": False}),
    "no-bigrams": ("No bigram feature", {"network.bigram_feature": False}),
    "mean-loss": ("L2 against the mean loss", {"training.mean_loss": True}),
    "no-rate": ("AdaDelta ignores the rate", {"quote.rate": 1.0, "mention.rate": 1.0, "attribution.rate": 1.0}),
    "sentence": ("LSTM over the sentence", {"windows.lstm_over_sentence": True}),
    "400-units": ("400 units a direction", {"network.lstm_units": 400}),
}


def seeds(base: Job, count: int = SEEDS) -> list[Job]:
    return [replace(base, seed=seed) for seed in range(count)]


def folds(base: Job) -> list[Job]:
    return [replace(base, fold=fold) for fold in range(FOLDS)]


def ablations(base: Job) -> dict[str, Job]:
    return {
        title: replace(base, variant=f"ablation-{name}", changes=changes)
        for name, (title, changes) in ABLATIONS.items()
    }


def baselines(base: Job) -> list[Job]:
    return [replace(base, system=system, seed=0) for system in BASELINES]


def networks(base: Job) -> list[Job]:
    return [*seeds(base), *folds(base), *ablations(base).values()]
