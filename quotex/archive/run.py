"""One pass over a user's inputs: articles go to the model, and saved results pass it by."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any

from quotex.extraction.articles import Article
from quotex.extraction.interface import AUTO, LANGUAGES, ModelSpec
from quotex.extraction.journal import Journal
from quotex.extraction.quotations import Speaker
from quotex.extraction.results import Result
from quotex.extraction.statements import statements
from quotex.formats.saved.columns import RECORD
from quotex.formats.saved.corrections import Corrections, place_of
from quotex.support import parallel
from quotex.text import lang as languages
from quotex.text.lang import guessing

_WARNINGS_OF_A_KIND = 5
_SHEET_COLUMNS = {"speaker_name", "cue", "sentence", "confidence"}


@dataclass
class Run:
    spec: ModelSpec
    warn: Callable[[str], None]
    workers: int = 1
    scheduler: str | None = None
    corrections: Corrections = field(default_factory=Corrections)
    saved: int = field(default=0, init=False)  # documents so far that needed no model
    found: int = field(default=0, init=False)  # whole quotations so far
    marked_wrong: int = field(default=0, init=False)  # and those that a user rejected, which `found` leaves out

    def results(self, documents: Iterable[Any], journal: Journal | None = None) -> Iterator[Result]:
        """The corrected result of each `Article` or saved `Result`, in order. Only an article loads the model."""
        doubts = _Doubts(self.warn)
        for is_saved, stretch in groupby(documents, lambda document: isinstance(document, Result)):
            process = partial(map, self._reused) if is_saved else partial(self._extracted, doubts, journal)
            for result in map(self.corrections.apply, process(stretch)):
                doubts.check_result(result, is_saved, self.spec)
                self.found += len(result.statements)
                self.marked_wrong += len(statements(result.article.text, result.wrong))
                yield result
        doubts.sum_up()
        if unused := self.corrections.unused:
            self.warn(f"{len(unused)} corrected rows match no quotation of these inputs, such as {unused[0]}")

    def _extracted(self, doubts: "_Doubts", journal: Journal | None, articles: Iterable[Article]) -> Iterator[Result]:
        model = self.spec.load()  # here, so that a download happens once, and not in each worker
        lang = AUTO if self.spec.lang == AUTO else model.lang
        checked = (doubts.check_article(article, lang) for article in articles)
        return journal.results(checked, self._process) if journal else self._process(checked)

    def _process(self, articles: Iterable[Article]) -> Iterator[Result]:
        extract = partial(Result.of, self.spec)
        return parallel.ordered_map(extract, articles, lambda article: len(article.text), self.workers, self.scheduler)

    def _reused(self, result: Result) -> Result:
        self.saved += 1
        threshold = self.spec.min_name_confidence
        return result.with_speakers(partial(_withheld_under, threshold)) if threshold else result


def _withheld_under(threshold: float, speaker: Speaker) -> Speaker:
    if speaker.name_confidence is None or speaker.name_confidence >= threshold:
        return speaker
    return replace(speaker, name=None, name_confidence=None, role=None, affiliation=None, group=None)


class _Doubts:
    """Warnings about single documents. After a few of a kind, the rest are only counted."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._counts: dict[str, int] = {}
        self._said: set[str] = set()
        self._saved_pieces: set[int] = set()

    def check_article(self, article: Article, lang: str) -> Article:
        """The same article, after a warning if its language or its columns are not what the run expects."""
        if article.extra.keys() >= _SHEET_COLUMNS:
            self._once(f"a sheet of quotations that has no column {RECORD!r} is read as articles, a row each")
        if lang != AUTO:
            self._check_language(article, lang, "check --lang")
        elif likeliest := guessing.likeliest(article.text, LANGUAGES):
            self._check_language(article, likeliest, "it was read as that all the same")
        elif article.text.strip():
            first = languages.get(LANGUAGES[0]).name
            self._counted("articles in all show no language", f"{article.id} shows no language; it was read as {first}")
        return article

    def check_result(self, result: Result, is_saved: bool, spec: ModelSpec) -> None:
        """Warn of quotations that saved results have given already, and of a threshold that cannot act."""
        if is_saved or self._saved_pieces:
            pieces = {hash((result.article.id, result.digest, place_of(piece))) for piece in result.quotations}
            if not pieces.isdisjoint(self._saved_pieces):
                message = f"{result.article.id} comes twice, and is counted twice; give a sheet with --corrections"
                self._counted("articles in all come twice", message)
            if is_saved:
                self._saved_pieces |= pieces
        if spec.min_name_confidence:
            speakers = [piece.speaker for piece in result.quotations if piece.speaker]
            if any(one.name and one.name_confidence is None and not one.corrected for one in speakers):
                self._once("the model gives no confidence in its names, so --min-name-confidence withholds none")

    def sum_up(self) -> None:
        for total, count in self._counts.items():
            if count > _WARNINGS_OF_A_KIND:
                self._warn(f"{count} {total}")

    def _check_language(self, article: Article, lang: str, advice: str) -> None:
        mismatch = guessing.mismatch(article.text, lang)
        if mismatch is None:
            return
        subject = article.id if mismatch.whole else f"a part of {article.id}"
        better = f", but like {languages.get(mismatch.other).name}" if mismatch.other else ""
        if not mismatch.whole:
            advice = "split it, and check --lang"
        message = f"{subject} does not look like language {lang!r}{better}; {advice}"
        self._counted(f"articles in all do not look like language {lang!r}", message)

    def _counted(self, total: str, message: str) -> None:
        self._counts[total] = self._counts.get(total, 0) + 1
        if self._counts[total] <= _WARNINGS_OF_A_KIND:
            self._warn(message)

    def _once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._warn(message)
