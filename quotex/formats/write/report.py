"""All that a page shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from quotex.extraction.filters import Filter
from quotex.extraction.results import Result
from quotex.speakers.groups import NameGroups
from quotex.speakers.ranking import Ranking, SpeakerCounts


@dataclass(frozen=True)
class Report:
    results: Iterable[Result]  # every article, filtered, with each speaker's group; it can be gone through again
    ranking: Ranking  # of the same quotations
    filters: Filter  # those in force
    of_speakers: bool = False  # whether `quotex speakers` asked for it, and not `quotex extract`

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Report":
        """The report on some results as they are, with no aliases and no filter."""
        results = list(results)
        groups = NameGroups()
        counts = SpeakerCounts()
        for result in results:
            groups.add(result)
            counts.add(result)
        return cls([groups.grouped(result) for result in results], counts.ranking(groups), Filter())
