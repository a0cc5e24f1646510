"""`quotex extract` and `quotex speakers`."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

import quotex
from quotex import systems
from quotex.extraction.articles import Article
from quotex.extraction.filters import Filter
from quotex.extraction.interface import ModelSpec
from quotex.extraction.journal import Journal
from quotex.extraction.results import Result
from quotex.formats.read import inputs
from quotex.formats.write import outputs
from quotex.speakers.index import SpeakerIndex
from quotex.support import cluster, parallel
from quotex.support.errors import QuotexError
from quotex.support.storage import replacing
from quotex.text.lang.lexicon import is_plainly_not

_LANGUAGE_WARNINGS = 5
Write = Callable[[outputs.Writer, Callable[[], Iterable[Result]]], None]


def extract(given: Namespace) -> int:
    keep = Filter(given.speaker, given.kind, given.min_confidence)
    return _run(given, lambda writer, results: writer.quotations(lambda: map(keep, results())))


def speakers(given: Namespace) -> int:
    census = SpeakerIndex(inputs.aliases(given.aliases) if given.aliases else None)
    keep = Filter(given.speaker, given.kind, given.min_confidence)

    def write(writer: outputs.Writer, results: Callable[[], Iterable[Result]]) -> None:
        # Names are filtered after they are grouped, so that a short form is not lost.
        for result in map(replace(keep, speaker=None), results()):
            census.add(result.statements, result.forms, result.nouns)
        ranking = [row for row in census.ranking() if not keep.speaker or keep.names(row.name, *row.also_written)]
        writer.speakers(ranking, census.unnamed)

    return _run(given, write)


def _run(given: Namespace, write: Write) -> int:
    output: Path | None = given.output
    chosen, names = _format(given), given.files or ["-"]
    if not given.files and sys.stdin.isatty():
        raise QuotexError("Give files or folders to read, or pipe text in. See `quotex extract --help`.")
    if (
        output
        and output.exists()
        and (output.is_dir() or any(output.resolve().is_relative_to(Path(n).resolve()) for n in names))
    ):
        raise QuotexError(f"The output {output} is a folder, or lies among the inputs. Give another --output.")
    failures = 0

    def report(message: str) -> None:
        nonlocal failures
        failures += 1
        _say(message)

    choice = ModelSpec(given.lang, given.model and systems.model_path(given.model), given.system)
    lang = choice.load().lang
    reader = inputs.Reader(report, _warn, given.text_column, given.id_column, given.input_format)
    articles = _checked(reader.read(names), lang)

    def process(stream: Iterable[Article]) -> Iterable[Result]:
        workers = given.workers or cluster.cores()
        done = parallel.ordered_map(partial(Result.of, choice), stream, lambda a: len(a.text), workers, given.scheduler)
        return tqdm(done, unit=" articles", delay=1, disable=True if not output and sys.stdout.isatty() else None)

    with ExitStack() as stack:
        results: Callable[[], Iterable[Result]] = partial(process, articles)
        if output or chosen in outputs.SHEETS:
            folder = output.parent if output else Path(stack.enter_context(tempfile.TemporaryDirectory()))
            folder.mkdir(parents=True, exist_ok=True)
            settings = [quotex.__version__, repr(choice), choice.model and choice.model.stat().st_mtime_ns]
            journal = Journal(folder / f".{output.name if output else 'results'}.journal", settings)
            journal.fill(articles, process)
            if journal.resumed:
                _say(f"resumed after {journal.resumed} articles")
            results = partial(iter, journal)
            if output and failures and output.exists() and next(iter(journal), None) is None:
                journal.path.unlink()
                raise QuotexError(f"Nothing could be read, so {output} was left as it was.")
        file = stack.enter_context(stack.enter_context(replacing(output)).open("wb")) if output else sys.stdout.buffer
        write(outputs.Writer(file, chosen, _warn, given.separator), results)
    if output:
        journal.path.unlink()
    if failures:
        _say(f"{failures} of the inputs could not be read; the rest were done")
    return int(failures > 0)


def _format(given: Namespace) -> str:
    if given.output and not given.format:
        suffix = given.output.suffix.lower()[1:]
        chosen = {"txt": "text", "htm": "html", "ndjson": "jsonl"}.get(suffix, suffix)
        if chosen not in outputs.FORMATS:
            raise QuotexError(f"The name {given.output} does not say which format to write. Give --format.")
        return chosen
    if given.format == "xlsx" and not given.output:
        raise QuotexError("A workbook needs a file. Give --output quotations.xlsx.")
    return given.format or ("text" if sys.stdout.isatty() else "jsonl")


def _checked(articles: Iterable[Article], lang: str) -> Iterator[Article]:
    foreign = 0
    for article in articles:
        if is_plainly_not(article.text, lang) and (foreign := foreign + 1) <= _LANGUAGE_WARNINGS:
            _warn(f"{article.id} does not look like language {lang!r}; check --lang")
        yield article
    if foreign > _LANGUAGE_WARNINGS:
        _warn(f"{foreign} articles in all do not look like language {lang!r}")


def _warn(message: str) -> None:
    _say(f"warning: {message}")


def _say(message: str) -> None:
    tqdm.write(f"quotex: {message}", file=sys.stderr)
