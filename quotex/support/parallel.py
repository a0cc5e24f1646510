"""Map a function over a stream, in order, on several processes or a Dask cluster, in bounded memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

from quotex.support import cluster
from quotex.support.errors import QuotexError

Item = TypeVar("Item")
Result = TypeVar("Result")
_BATCH_SIZE = 100_000  # characters: a few tenths of a second of work
_ITEM_SIZE = 200  # what even an empty item counts for
_AHEAD = 3  # batches in flight for each worker


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    size: Callable[[Item], int],
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """The function's result for each item. `size` gives an item's characters, by which batches are filled."""
    if workers <= 1 and scheduler is None:
        yield from map(function, items)
        return
    batches = _batches(items, size)
    first = list(islice(batches, 2))
    if len(first) < 2 and scheduler is None:  # not worth starting processes
        yield from map(function, chain.from_iterable(first))
        return
    with _submitter(workers, scheduler) as (submit, count):
        running: deque[Any] = deque()
        for batch in chain(first, batches):
            running.append(submit(_apply, function, batch))
            if len(running) >= _AHEAD * count:
                yield from running.popleft().result()
        while running:
            yield from running.popleft().result()


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))


def _batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size(item) + _ITEM_SIZE
        if filled >= _BATCH_SIZE:
            yield batch
            batch = []
            filled = 0
    if batch:
        yield batch


@contextmanager
def _submitter(workers: int, scheduler: str | None) -> Iterator[tuple[Callable[..., Any], int]]:
    if scheduler:
        with cluster.connect(scheduler) as client:
            yield client.get_executor(pure=False).submit, max(sum(client.nthreads().values()), 1)
        return
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        _check_start(pool)
        yield pool.submit, workers
    except BrokenExecutor:
        raise QuotexError("A worker process died, perhaps for lack of memory. Try fewer workers.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _check_start(pool: ProcessPoolExecutor) -> None:
    """Where processes are not forked, each imports the user's script, and dies if that starts workers again."""
    try:
        pool.submit(os.getpid).result()
    except BrokenExecutor:
        if multiprocessing.get_start_method() == "fork":
            raise
        raise QuotexError(
            "The worker processes could not start, because each runs your script again. "
            'Put its work under `if __name__ == "__main__":`, or use one worker.'
        ) from None


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
