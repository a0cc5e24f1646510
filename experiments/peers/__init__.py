"""The runs of other people's systems: QSample and textacy."""

from experiments.peers.textacy_rules import MODEL, textacy_predictor

__all__ = ["MODEL", "textacy_predictor"]
