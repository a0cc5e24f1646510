"""An archive's results, with one grouping of its speakers for every question that is asked of it."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quotex.archive import destination
from quotex.archive.reading import Tell
from quotex.archive.spool import Spool
from quotex.extraction.filters import Filter, Several, several
from quotex.extraction.results import Result
from quotex.formats.saved.columns import RECORD, WRONG
from quotex.formats.saved.rows import Layout
from quotex.formats.write.outputs import Writer, format_of, ranking_record
from quotex.formats.write.report import Report
from quotex.speakers import selection
from quotex.speakers.groups import NameGroups, name_key
from quotex.speakers.ranking import Ranking, SpeakerCounts
from quotex.support.storage import replacing


def rank_in_one_pass(
    results: Iterable[Result], keep: Filter, aliases: Mapping[str, str], by: Several, warn: Tell
) -> Ranking:
    """The ranking that an `Archive` would give, without keeping the results. `keep` must not select speakers."""
    groups = NameGroups(aliases)
    counts = SpeakerCounts(several(by))
    for result in results:
        groups.add(result)
        counts.add(keep(result))
    return counts.ranking(groups, warn)


class Archive:
    """Iterating gives a `Result` for each article, filtered, and with each speaker's `group`."""

    def __init__(self, results: Iterable[Result], aliases: Mapping[str, str], warn: Tell) -> None:
        self.failures: list[str] = []  # a message for each input that could not be read
        self.inputs: destination.Files = {}  # what `write` must not replace
        self._warn = warn
        self._filter = Filter()
        self._groups = NameGroups(aliases)
        self._mentions: set[str] = set()  # every way in which the articles refer to a speaker
        counts = SpeakerCounts()
        self._results = Spool(self._noted(result, counts) for result in results)
        whole = counts.ranking(self._groups)
        self._everyone = whole.rows
        self._held_back = {name_key(name): count for name, count in whole.held_back.items()}

    def __len__(self) -> int:
        return len(self._results)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._selection(whole_groups=False))

    def filter(
        self, speaker: Several = None, kind: Several = None, match: Several = None, min_confidence: float = 0.0
    ) -> "Archive":
        """The same archive under these filters, which are the command's. One that is not given stays as it was."""
        for asked in several(speaker):
            if message := selection.explain(asked, self._everyone, self._is_mentioned):
                self._warn(message)
            if count := self._held_back.get(name_key(asked)):
                self._warn(
                    f"{asked!r} is a doubtful name in {count} more quotations, which are left out; "
                    "a part of the name, such as the surname, selects them too"
                )
        given: dict[str, Any] = {"speaker": speaker, "kind": kind, "match": match, "min_confidence": min_confidence}
        filtered = copy.copy(self)
        filtered._filter = replace(self._filter, **{name: value for name, value in given.items() if value})
        return filtered

    def records(self) -> list[dict[str, Any]]:
        """A flat dictionary for each whole quotation, with the columns of the sheet."""
        layout = Layout.of(self._results)
        columns = layout.columns
        rows = (zip(columns, row, strict=True) for row in layout.rows(self))
        return [{column: cell for column, cell in row if column not in (WRONG, RECORD)} for row in rows]

    def ranking(self, by: Several = None) -> Ranking:
        """Who is quoted. `by` names the columns to split the counts by."""
        return self._rank(self._selection(whole_groups=True), by)

    def speaker_records(self, by: Several = None) -> list[dict[str, Any]]:
        """A flat dictionary for each row of the ranking, with the columns of its sheet."""
        return [ranking_record(row) for row in self.ranking(by).shown]

    def report(self, of_speakers: bool = False, by: Several = None) -> Report:
        """What the page shows."""
        results = self._selection(whole_groups=of_speakers)
        return Report(results, self._rank(results, by), results.keep, of_speakers)

    def write(
        self, path: str | Path, format: str | None = None, *, separator: str = ",", with_text: bool = False
    ) -> None:
        """Write what `quotex extract --output` would."""

        def write(writer: Writer) -> None:
            if writer.format == "html":
                writer.page(self.report())
            else:
                replace(writer, with_text=with_text).quotations(self.__iter__)

        self._write(Path(path), format, separator, write)

    def write_speakers(
        self, path: str | Path, format: str | None = None, *, separator: str = ",", by: Several = None
    ) -> None:
        """Write what `quotex speakers --output` would."""

        def write(writer: Writer) -> None:
            if writer.format == "html":
                writer.page(self.report(of_speakers=True, by=by))
            else:
                writer.ranking(self.ranking(by))

        self._write(Path(path), format, separator, write)

    def _write(self, path: Path, format: str | None, separator: str, write: Callable[[Writer], None]) -> None:
        chosen = format_of(path, format)
        destination.check(path, self.inputs)
        with destination.reserved(path), replacing(path) as draft, draft.open("wb") as file:
            write(Writer(file, chosen, self._warn, separator))

    def _noted(self, result: Result, counts: SpeakerCounts) -> Result:
        self._groups.add(result)
        counts.add(result)
        for piece in result.quotations:
            if piece.speaker:
                self._mentions.update([piece.speaker.text, piece.speaker.name or ""])
        return result

    def _is_mentioned(self, words: str) -> bool:
        return Filter(words).names(*self._mentions)

    def _selection(self, whole_groups: bool) -> "_Selection":
        keep = selection.with_groups(self._filter, self._everyone, whole_groups)
        return _Selection(self._results, self._groups, keep)

    def _rank(self, results: Iterable[Result], by: Several) -> Ranking:
        counts = SpeakerCounts(several(by))
        for result in results:
            counts.add(result)
        return counts.ranking(self._groups, self._warn)


class _Selection:
    def __init__(self, results: Spool, groups: NameGroups, keep: Filter) -> None:
        self.results = results
        self.groups = groups
        self.keep = keep

    def __iter__(self) -> Iterator[Result]:
        return (self.keep(self.groups.grouped(result)) for result in self.results)
