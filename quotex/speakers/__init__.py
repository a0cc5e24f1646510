"""Who is quoted, across articles."""

from quotex.document import Ranked, SpeakerIndex, Tally

__all__ = ["Ranked", "SpeakerIndex", "Tally"]
