"""Who is quoted, across articles."""

from quotex.speakers.index import SpeakerIndex
from quotex.speakers.ranking import Ranked, Ranking, Tally

__all__ = ["Ranked", "Ranking", "SpeakerIndex", "Tally"]
