"""Reconstructions of the three systems of Fernandes (2012), whose own descriptions were not available.

Each has `fit(documents)` and `predict(document, heads)`, on tagged documents. None finds mentions: `heads` gives them.
"""
