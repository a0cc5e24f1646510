"""Dask clients: local processes, or a cluster at an address."""

import logging
import os
from typing import Any

from quotex.support.errors import QuotexError

_ANSWER_SECONDS = 10


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def connect(scheduler: str | None, workers: int | None = None) -> Any:
    """A client to use in a `with`. Dask runs a job again elsewhere if its worker dies."""
    try:
        from distributed import Client
    except ImportError:
        raise QuotexError("This needs Dask. Install quotex with its `dask` extra.") from None
    if scheduler is None:
        options = {"threads_per_worker": 1, "dashboard_address": None, "memory_limit": 0, "silence_logs": logging.ERROR}
        return Client(n_workers=workers or cores(), host="127.0.0.1", **options)
    try:
        return Client(scheduler, timeout=_ANSWER_SECONDS)
    except (OSError, ValueError) as error:
        raise QuotexError(f"No Dask scheduler answered at {scheduler} ({error}). Check its address.") from None
