"""The file that a run writes: it must destroy nothing, and one run has it at a time."""

import glob
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from quotex.archive.reading import has_corrections
from quotex.formats.write.outputs import SHEETS
from quotex.support.errors import QuotexError
from quotex.support.storage import is_stream

Files = Mapping[str, os.stat_result]  # files and folders that a run reads, by name


def existing(paths: Iterable[Path | None]) -> dict[str, os.stat_result]:
    """Those of the paths that exist, in the form that `check` takes."""
    return {str(path): path.stat() for path in paths if path and path.exists()}


def check(output: Path, read: Files) -> None:
    """Refuse an output that would replace something that is read or corrected, or become an input of the next run."""
    if is_stream(output):
        return
    if output.is_dir():
        raise QuotexError(f"The output {output} is a folder. Give another --output.")
    if output.exists():
        check_not_read(output.stat(), str(output), read)
    for place in (output.absolute(), _real(output)):
        folder = next(parent for parent in place.parents if parent.exists())
        if name := _name_among(folder.stat(), read):
            raise QuotexError(
                f"The output {output} lies among the inputs, in {name}, where the next run would read it. "
                "Give an --output outside that folder."
            )
    if output.is_file() and output.suffix.lower().removeprefix(".") in SHEETS and has_corrections(output):
        raise QuotexError(f"{output} has corrections, which would be lost. Give another --output, or delete it first.")


def check_not_read(written: os.stat_result, called: str, read: Files) -> None:
    """Refuse to write to a file that the run reads, by whatever name or link."""
    if name := _name_among(written, read):
        raise QuotexError(f"The output {called} is one of the inputs, {name}. Give another --output.")


def beside(output: Path, suffix: str) -> Path:
    """A hidden file of the output's own. Every link to one output gives the same."""
    target = _real(output)
    return target.with_name(f".{target.name}.{suffix}")


@contextmanager
def reserved(output: Path) -> Iterator[None]:
    """Hold the output for this run. The system lets go if the run is killed."""
    if is_stream(output):
        yield
        return
    import filelock

    path = beside(output, "lock")
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise QuotexError(f"Another run is writing {output}. Wait for it, or give another --output.") from None
    try:
        _remove_drafts(_real(output))
        yield
    finally:
        with suppress(OSError):  # Windows deletes no open file, and there the library does it afterwards
            path.unlink()
        lock.release()


def _remove_drafts(output: Path) -> None:
    """Those that a killed run left half written."""
    start = f".{output.name}."
    for draft in output.parent.glob(f"{glob.escape(start)}*.part"):
        if draft.stem.removeprefix(start).isdigit():
            draft.unlink()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _name_among(wanted: os.stat_result, read: Files) -> str | None:
    return next((name for name, status in read.items() if os.path.samestat(status, wanted)), None)
