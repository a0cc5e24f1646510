"""`quotex extract` and `quotex speakers`."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tqdm import tqdm

import quotex
from quotex import systems
from quotex.archive import destination, reading
from quotex.archive.collection import Archive, rank_in_one_pass
from quotex.archive.run import Run
from quotex.archive.spool import Spool
from quotex.cli.messages import closing_line, say, warn
from quotex.extraction.filters import Filter
from quotex.extraction.interface import ModelSpec
from quotex.extraction.journal import Journal
from quotex.extraction.results import Result
from quotex.formats.read import inputs
from quotex.formats.saved.corrections import Corrections
from quotex.formats.write import outputs
from quotex.speakers.ranking import Ranking
from quotex.support import cluster
from quotex.support.errors import QuotexError
from quotex.support.storage import is_stream, replacing

Write = Callable[[outputs.Writer, Callable[[], Iterable[Result]]], None]  # for programs that annotate with it


def extract(given: Namespace) -> int:
    """List the quotations, and give the exit status."""
    command = _Command(given)
    return command.carry_out(command.list_quotations)


def speakers(given: Namespace) -> int:
    """Rank the speakers, and give the exit status."""
    command = _Command(given)
    return command.carry_out(command.rank_speakers)


class _NothingReadError(QuotexError):
    pass


class _Command:
    def __init__(self, args: Namespace) -> None:
        if not args.files and sys.stdin.isatty():
            raise QuotexError("Give files or folders to read, or pipe text in. See `quotex extract --help`.")
        self.args = args
        self.output: Path | None = args.output
        self.format = _format(args)
        self.sources = args.files or ["-"]
        self.keep = Filter(args.speaker, args.kind, args.min_confidence, args.match)
        spec = ModelSpec.of(args.lang, args.model, args.system, args.min_name_confidence)
        self.reader = inputs.Reader(
            say, warn, args.text_column, args.id_column, args.input_format, args.encoding, reading.saved_output(warn)
        )
        self._check_output(spec)
        self.aliases = reading.read_aliases(args.aliases, warn, args.encoding)
        corrections = Corrections(reading.sheet_rows(args.corrections, warn, args.encoding))
        self.run = Run(spec, warn, args.workers or _usual_workers(spec), args.scheduler, corrections)
        self.journal = self._journal(spec)
        self.kept = 0
        self.ranking: Ranking | None = None

    def carry_out(self, work: Callable[[], None]) -> int:
        """Do the work while holding the output, and end with the line that accounts for it."""
        tally = self.reader.tally
        with ExitStack() as stack:
            if self.output:
                stack.enter_context(destination.reserved(self.output))
            try:
                work()
            except _NothingReadError as error:
                say(str(error))
                say(closing_line(tally, self.run))
                return 1
            if self.journal and (staying := self.journal.finish(is_complete=not tally.failed)):
                say(f"{self.journal.path} keeps {staying} articles of an unfinished run; resume that, or delete it")
        say(closing_line(tally, self.run, self.kept if self.keep.described() else None, self.ranking))
        return 1 if tally.failed else 0

    def list_quotations(self) -> None:
        if self.format == "html":
            self._page(of_speakers=False)
            return
        results: Iterable[Result]
        if self.format in outputs.SHEETS or self.args.group or self.args.aliases or self.keep.speaker:
            results = self._archive()
        elif self.output:  # it is replaced only once all has been read
            results = Spool(map(self.keep, self._results()))
        else:
            results = map(self.keep, self._results())
        # A listing would say "no quotations" of an article that has some, which the filters took away.
        hides_empty = self.format == "text" and self.keep.described()
        with self._writer(self.args.with_text) as writer:
            writer.quotations(lambda: (item for item in self._counted(results) if item.quotations or not hides_empty))

    def rank_speakers(self) -> None:
        if self.format == "html":
            self._page(of_speakers=True, by=self.args.by)
            return
        if self.keep.speaker:
            self.ranking = self._archive().ranking(self.args.by)
        else:
            self.ranking = rank_in_one_pass(self._results(), self.keep, self.aliases, self.args.by, warn)
        self.kept = self.ranking.quotations
        with self._writer() as writer:
            writer.ranking(self.ranking)

    def _page(self, of_speakers: bool, by: list[str] | None = None) -> None:
        report = self._archive().report(of_speakers, by)
        self.ranking = report.ranking
        self.kept = report.ranking.quotations
        with self._writer() as writer:
            writer.page(report)

    def _archive(self) -> Archive:
        archive = Archive(self._results(), self.aliases, warn)
        return archive.filter(self.keep.speaker, self.keep.kind, self.keep.match, self.keep.min_confidence)

    def _results(self) -> Iterator[Result]:
        results = self.run.results(self.reader.read(self.sources), self.journal)
        shares_terminal = self.output is None and sys.stdout.isatty()
        yield from tqdm(results, unit=" articles", delay=1, disable=True if shares_terminal else None)
        if self.journal and self.journal.resumed:
            say(f"resumed after {self.journal.resumed} articles")
        tally = self.reader.tally
        if self.output and tally.read == 0 and self.output.exists():
            raise _NothingReadError(f"Nothing could be read, so {self.output} was left as it was.")
        if self.output and tally.read == 0 and tally.failed:
            raise _NothingReadError(f"Nothing could be read, so {self.output} was not written.")

    def _counted(self, results: Iterable[Result]) -> Iterator[Result]:
        self.kept = 0
        for result in results:
            self.kept += len(result.statements)
            yield result

    @contextmanager
    def _writer(self, with_text: bool = False) -> Iterator[outputs.Writer]:
        with ExitStack() as stack:
            file = sys.stdout.buffer
            if self.output:
                draft = stack.enter_context(replacing(self.output))
                file = stack.enter_context(draft.open("wb"))
            yield outputs.Writer(file, self.format, warn, self.args.separator, with_text)

    def _check_output(self, spec: ModelSpec) -> None:
        redirected = _file_behind_standard_output()
        if not (self.output or redirected):
            return
        read = self.reader.files(self.sources)
        read |= destination.existing([*self.args.aliases, *self.args.corrections, spec.model])
        if self.output:
            destination.check(self.output, read)
        elif redirected:
            destination.check_not_read(redirected, "on standard output", read)

    def _journal(self, spec: ModelSpec) -> Journal | None:
        if self.output is None or is_stream(self.output):
            return None
        settings = [quotex.__version__, repr(spec), spec.written_at]
        command = [os.path.realpath(source) for source in self.sources], self.args.text_column
        return Journal(destination.beside(self.output, "journal"), settings, command)


def _format(args: Namespace) -> str:
    if args.output:
        return outputs.format_of(args.output, args.format)
    if args.format == "xlsx":
        raise QuotexError("A workbook needs a file. Give --output quotations.xlsx.")
    return args.format or ("text" if sys.stdout.isatty() else "jsonl")


def _usual_workers(spec: ModelSpec) -> int:
    """Each process that runs the large model takes over a gigabyte."""
    return 1 if spec.model == systems.model_path(systems.LARGE) else cluster.cores()


def _file_behind_standard_output() -> os.stat_result | None:
    with suppress(OSError, ValueError):  # a caller may have put something with no descriptor in its place
        status = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(status.st_mode):
            return status
    return None
