"""Who is quoted, across articles."""

from quotex.speakers.index import Ranked, SpeakerIndex, Tally

__all__ = ["Ranked", "SpeakerIndex", "Tally"]
