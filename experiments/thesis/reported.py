"""Numbers as Henriques (2017) prints them, all on GloboQuotes. They are cited, and none was checked on that corpus."""

from typing import NamedTuple

from quotex.corpora import globoquotes_checks as printed


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


_SPLITS = {"training": "train", "test": "test"}
SIZES = {  # table 5.1
    part: {what: printed.PUBLISHED[split][what] for what in ("documents", "sentences", "tokens")}
    for part, split in _SPLITS.items()
}
_COMMON = {"rate": 0.1, "hidden_units": 100, "epsilon": 1e-6}
SETTINGS = {  # tables 5.2, 5.5 and 5.9, by our names for the settings
    "quote": {**_COMMON, "batch_size": 100, "l2": 0.01, "rho": 0.98},
    "mention": {**_COMMON, "batch_size": 200, "l2": 0.02, "rho": 0.95},
    "attribution": {**_COMMON, "batch_size": 100, "l2": 0.03, "rho": 0.95},
}
WINDOWS = {
    "quote": {"quote": 5},
    "mention": {"mention": 4},
    "attribution": {"attribution_quote": 3, "attribution_mention": 5},
}

VALIDATION = {"quote": Scores(94.16, 96.26, 95.20), "mention": Scores(99.13, 99.13, 99.13)}  # tables 5.3 and 5.6
QUOTE_TEST = {  # table 5.4
    "thesis": Scores(95.88, 94.21, 95.04),
    "etl": Scores(85.25, 90.24, 87.68),
    "rules": Scores(30.18, 99.51, 46.31),
}
MENTION_TEST = Scores(83.47, 98.96, 90.56)  # table 5.7
AUTHOR_RECALL = {"validation": 100.0, "test": 97.32}  # table 5.8
ATTRIBUTION = {"validation": 92.42, "test": 94.6}  # table 5.10
SYSTEM = {  # tables 1.1 and 5.11
    "thesis": Scores(90.70, 88.20, 89.43),
    "sp-wis": Scores(83.24, 71.49, 76.80),
    "etl": Scores(69.44, 73.17, 71.26),
    "rules": Scores(64.35, 67.8, 66.03),
}
MATRICES = {  # tables 5.12 and 5.13; rows are gold
    "attribution": [[7, 2, 0, 0], [1, 15, 3, 0], [1, 2, 58, 0], [0, 0, 1, 92]],
    "mention": [[1492, 76], [4, 384]],
}

# From the prose.
MEAN_DOCUMENT_LENGTH = 379  # §3.2
DOCUMENT_LENGTHS = (16, 1807)
QUOTATIONS = 764  # §3.3
DOCUMENTS_WITH_QUOTATIONS = 274
MOST_QUOTATIONS = 25
MEAN_QUOTATION_LENGTH = 36
QUOTATION_LENGTHS = (2, 161)
DISTANCE_SHARES = printed.PUBLISHED_SHARES  # §3.4
OTHER_DISTANCES = 1.78
DISTINCT_AUTHORS = printed.DISTINCT_AUTHORS
MENTIONS = printed.MENTIONS  # §3.5
MENTION_SHARES = printed.MENTION_SHARES
CANDIDATE_RECALL = printed.CANDIDATE_RECALL  # §4.5.1
FALSE_CANDIDATES_PER_TRUE = 3  # it says "almost three"
BIGRAMS = 465  # §4.6
PRETRAINING_TOKENS = 16_600_000
QUOTE_ERROR_REDUCTION = 59.74  # §5.3.1
SYSTEM_ERROR_REDUCTION = 54.43  # §5.4
QUOTE_VALIDATION_F1_IN_PROSE = 94.16  # §5.3.1
ERRORS_WITH_UNKNOWN = {"attribution": (7, 10), "mention": (31, 80)}  # §5.5
BIGRAM_ERRORS = 35

# From the README of the corpus's repository: the thesis does not state the second.
CORPUS_QUOTATIONS = {part: printed.PUBLISHED[split]["quotations"] for part, split in _SPLITS.items()}

# Content F1 on PolNeAR as published with CofeNet (Wang et al. 2022), which scores spans in its own way.
POLNEAR_CONTENT = {"CRF": 28.6, "BiLSTM-CRF": 59.0, "CofeNet with BERT": 72.9}
