"""The joint network's sizes and schedule."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    dimensions: int = 64  # of the trained token features
    units: int = 128  # in each direction
    dropout: float = 0.25
    word_dropout: float = 0.05
    rate: float = 0.003
    stretch: int = 256  # tokens that are read in one sequence
    batch_tokens: int = 1600
    taught_epochs: int = 4
    epochs: int = 8
    augment: bool = True
    patterns: int = 0  # documents that are made from patterns in each epoch
    unmarked_repeats: int = 0  # further readings, in each epoch, of the few documents that have speech without marks
