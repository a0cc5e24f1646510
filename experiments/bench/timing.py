"""Interleaved repeats, so that a noisy machine slows every contestant alike."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from quotex.support.errors import QuotexError

_SETTLING_SECONDS = 0.25  # one library's threads spin for a while after its last call, and would slow the next


class Timing(NamedTuple):
    """Seconds for one call."""

    median: float
    least: float
    most: float


def interleaved(contestants: Mapping[str, Callable[[], object]], repeats: int, calls: int = 1) -> dict[str, Timing]:
    """Each contestant's time for one call. They take turns `repeats` times, with `calls` calls a turn."""
    seconds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(repeats):
        for name, contestant in contestants.items():
            time.sleep(_SETTLING_SECONDS)
            started = time.perf_counter()
            for _ in range(calls):
                contestant()
            seconds[name].append((time.perf_counter() - started) / calls)
    return {
        name: Timing(round(statistics.median(values), 4), round(min(values), 4), round(max(values), 4))
        for name, values in seconds.items()
    }


def in_new_process(
    arguments: Sequence[str], environment: Mapping[str, str] | None = None, output: Path | None = None
) -> dict[str, float]:
    """The time of `python ARGUMENTS`, and the peak memory of its largest process. `output` keeps what it prints.

    A small process stands in between, because a child's peak would start from this one's.
    """
    script = (
        "import resource, subprocess, sys, time; started = time.perf_counter(); "
        "subprocess.run(sys.argv[2:], stdout=open(sys.argv[1], 'wb'), check=True); "
        "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", script, str(output or os.devnull), sys.executable, *arguments]
    done = subprocess.run(command, env={**os.environ, **(environment or {})}, capture_output=True, text=True)
    if done.returncode:
        raise QuotexError(f"`python {' '.join(arguments[:3])}` failed: {done.stderr[-600:]}")
    seconds, peak = map(float, done.stdout.split())
    units_in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    return {"seconds": round(seconds, 2), "megabytes": round(peak / units_in_a_megabyte)}
