from functools import partial

import pytest

from quotex.nn import graphs
from quotex.support import cluster


@pytest.fixture
def quick_training(monkeypatch):
    """Jobs run in this process, and without compiling, which is most of a tiny run's time."""
    monkeypatch.setattr(cluster, "cores", lambda: 1)
    monkeypatch.setattr(graphs, "Graphs", partial(graphs.Graphs, interpreted=True))
