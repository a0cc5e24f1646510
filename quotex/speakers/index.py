"""Group and count in one pass, for a caller that has an article's quotations and no `Result`."""

from collections.abc import Container, Iterable, Mapping

from quotex.extraction.statements import JoinedQuotation
from quotex.speakers.groups import NameGroups
from quotex.speakers.ranking import Ranked, SpeakerCounts


class SpeakerIndex:
    def __init__(self, aliases: Mapping[str, str] | None = None) -> None:
        self._groups = NameGroups(aliases)
        self._counts = SpeakerCounts()
        self.aliases = self._groups.aliases

    def add(
        self, statements: Iterable[JoinedQuotation], forms: Iterable[tuple[str, str]], nouns: Container[str] = ()
    ) -> None:
        """One article. `forms` pairs each short name in it with the full one that it stands for there."""
        statements = list(statements)
        self._groups.add_names([item.speaker for item in statements if item.speaker], forms, {})
        self._counts.add_statements(statements, nouns)

    def ranking(self) -> list[Ranked]:
        """The named speakers, the most quoted first."""
        return self._counts.ranking(self._groups).rows

    @property
    def unnamed(self) -> int:
        return self._counts.ranking(self._groups).unnamed
