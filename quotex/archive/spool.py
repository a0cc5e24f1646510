"""Results kept on disk for a second pass."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator

from quotex.extraction.results import Result


class Spool:
    """It reads all the results at once, and can then be gone through any number of times, in flat memory."""

    def __init__(self, results: Iterable[Result]) -> None:
        # The file has no name, so nobody else can write to it, and a killed run leaves nothing behind.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._length = 0
        for result in results:
            pickle.dump(result, self._file)
            self._length += 1

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Result]:
        offset = 0
        for _ in range(self._length):
            self._file.seek(offset)
            result = pickle.load(self._file)
            offset = self._file.tell()
            yield result
