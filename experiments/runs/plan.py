"""The runs behind the published tables."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from experiments.runs import data, grids, jobs
from experiments.runs.records import Job
from quotex.support.storage import fingerprint

# The corpora on which the thesis's tables are made.
ORIGINAL = "globoquotes"  # the thesis's own, which comes with gold names
STAND_IN = data.THESIS_CORPUS
INVENTED = "sample"
REPRODUCED = (ORIGINAL, STAND_IN, INVENTED)

BASELINES = ("rules", "etl", "sp-wis")
FOLDS = 5
SEED_COUNTS = {system: runner.seeds for system, runner in jobs.SYSTEMS.items()}
SEEDS = SEED_COUNTS["thesis"]
JOINT_SEEDS = SEED_COUNTS["joint"]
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
# The ablations that test a claim of the thesis. They also run on the five folds.
CLAIM_ABLATIONS = ("quote-alone", "mention-alone", "attribution-alone", "no-pretraining", "no-bigrams")
# The share of a fold's training documents that each point of the learning curve learns from.
TRAINING_SHARES = {"size-25": 0.25, "size-50": 0.5}
GOLD_NAMES = "gold-names"
GOLD_NAME_SEEDS = 3
L2_GRID = Path(__file__).parents[1] / "thesis" / "l2-grid.toml"


def seeds(base: Job, count: int = SEEDS) -> list[Job]:
    """The same job with each seed from 0."""
    return [replace(base, seed=seed) for seed in range(count)]


def folds(base: Job) -> list[Job]:
    """The same job on each fold."""
    return [replace(base, fold=fold) for fold in range(FOLDS)]


def ablation(base: Job, name: str) -> Job:
    """The job with the changes of one of ABLATIONS."""
    _, changes = ABLATIONS[name]
    return replace(base, variant=f"ablation-{name}", changes=changes)


def ablations(base: Job) -> dict[str, Job]:
    """Every ablation, by its title."""
    return {title: ablation(base, name) for name, (title, _) in ABLATIONS.items()}


def baselines(base: Job) -> list[Job]:
    """The baselines, under the same conditions as a run of the network. They take their mentions from its seed 0."""
    return [replace(base, system=system, seed=0) for system in BASELINES]


def gold_names(base: Job) -> list[Job]:
    """The seeds that learn and are tested with gold names as input. A corpus that comes with them needs none."""
    if base.corpus == ORIGINAL:
        return []
    return [replace(job, variant=f"{GOLD_NAMES}-seed{job.seed}") for job in seeds(base, GOLD_NAME_SEEDS)]


def has_gold_names(job: Job) -> bool:
    """Whether the job is one of `gold_names`, or a baseline beside one."""
    return job.variant is not None and job.variant.startswith(GOLD_NAMES)


def training_sizes(base: Job) -> dict[float, list[Job]]:
    """The folds for each share of the training documents. With all of them, these are the ordinary folds."""
    smaller = {share: folds(replace(base, variant=name)) for name, share in TRAINING_SHARES.items()}
    return {**smaller, 1.0: folds(base)}


def grid_point(base: Job, point: grids.Point) -> list[Job]:
    """The folds for one point of a grid. A point that changes nothing has the ordinary folds."""
    changed = replace(base, variant=f"grid-{fingerprint(point)[:8]}", changes=point)
    return folds(base if changed.settings == base.settings else changed)


def reproduction(base: Job) -> list[Job]:
    """The networks behind the thesis's own tables."""
    return [*jobs.seeds(base), *folds(base)]


def diagnostics(base: Job) -> list[Job]:
    """The networks that test the thesis's claims and explain the gap, the most telling first."""
    groups = [
        gold_names(base),
        *(folds(ablation(base, name)) for name in CLAIM_ABLATIONS),
        *(grid_point(base, point) for point in grids.points(L2_GRID)),
        *training_sizes(base).values(),
    ]
    return [job for group in groups for job in group if job.variant]


def networks(base: Job) -> list[Job]:
    """Every run of the thesis's network that `make experiments` makes."""
    return [*reproduction(base), *diagnostics(base), *ablations(base).values()]
