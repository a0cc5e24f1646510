"""The job that scores textacy's rules on a corpus's test split. There is nothing to train."""

from typing import Any

from experiments.peers.textacy_rules import textacy_predictor
from experiments.runs.data import data_hash
from experiments.runs.evaluation import scored
from experiments.runs.records import Job, Outcome
from quotex import corpora


def sources_needed(job: Job) -> list[str]:
    """The sources of the corpora in the job's key."""
    return [source for corpus in _hashed_corpora(job) for source in corpus.sources]


def inputs(job: Job) -> dict[str, Any]:
    """What the job's key hashes."""
    return {"data": [data_hash(corpus.name) for corpus in _hashed_corpora(job)]}


def execute(job: Job, key: str) -> Outcome:
    """The record and predictions of the test split."""
    return scored(job, {job.corpus: corpora.load(job.corpus)}, textacy_predictor(), ("test",))


def _hashed_corpora(job: Job) -> list[corpora.Corpus]:
    """The job's corpus and its family's third-party ones. Only the first is read, but stored keys hash them all."""
    family = corpora.get(job.corpus).family
    return [
        corpus
        for corpus in corpora.CORPORA.values()
        if corpus.name == job.corpus or (corpus.family == family and not corpus.own_rules)
    ]
