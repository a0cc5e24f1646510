"""Find texts that repeat a long run of words from held-out documents."""

from collections.abc import Iterable, Iterator, Sequence

from quotex.text.tokens import normalise

RUN = 13  # shorter runs also catch stock phrases, such as a court's or a politician's full title


class Overlap:
    """Every run of `length` words in some documents, punctuation aside."""

    def __init__(self, documents: Iterable[Sequence[str]], length: int = RUN) -> None:
        self.length = length
        self.runs = {run for words in documents for run in self._runs(words)}

    def found_in(self, words: Sequence[str]) -> bool:
        """Whether the words hold one of the runs."""
        return not self.runs.isdisjoint(self._runs(words))

    def _runs(self, words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        kept = [form for form in map(normalise, words) if form[-1:].isalnum()]
        return zip(*(kept[offset:] for offset in range(self.length)), strict=False)
