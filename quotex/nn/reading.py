"""Say to an LSTM layer which rows to read in which order, and which of its states to return.

`order[t, s]` is the row that sequence `s` reads at step `t`, or ABSENT once it has ended. A pick is the place of a
state in that same grid, counted row by row. So windows that share tokens can share rows, and two directions one batch.
"""

import numpy as np

ABSENT = -1


def one_way(rows: np.ndarray, wanted: np.ndarray, backwards: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The order and picks for one direction.

    `rows` is (sequences, places), with ABSENT anywhere; `wanted` marks the places whose states are picked.
    """
    present = rows != ABSENT
    seen = present.cumsum(axis=1)
    steps = seen[:, -1:] - seen if backwards else seen - 1
    places = steps * len(rows) + np.arange(len(rows))[:, None]
    order = np.full(seen.max() * len(rows), ABSENT, np.int32)
    order[places[present]] = rows[present]
    return order.reshape(-1, len(rows)), places[wanted].astype(np.int32)


def both_ways(rows: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order and picks for both directions in one batch: a wanted place picks its forward state, then the other."""
    forward, ahead = one_way(rows, wanted)
    backward, behind = one_way(rows, wanted, backwards=True)
    # Side by side, each step's row of the grid is twice as wide, and the backward sequences are its second half.
    count = len(rows)
    ahead = ahead + ahead // count * count
    behind = behind + behind // count * count + count
    return np.hstack([forward, backward]), np.stack([ahead, behind], axis=1).ravel()
