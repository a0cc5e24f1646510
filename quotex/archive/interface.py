"""The Python interface to whole archives."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

from quotex import systems
from quotex.archive import destination, reading
from quotex.archive.collection import Archive
from quotex.archive.run import Run
from quotex.extraction.articles import Article
from quotex.extraction.interface import ModelSpec
from quotex.formats.read import inputs
from quotex.formats.saved.corrections import Corrections
from quotex.support.errors import QuotexError, QuotexWarning, printable

File = str | os.PathLike[str]
Files = File | Iterable[File]


def read_articles(
    files: Files,
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
) -> Iterator[Article]:
    """The articles in files and folders, as the command reads them. What cannot be read gives a `QuotexWarning`."""
    reader = inputs.Reader(_warn, _warn, text_column, id_column, input_format, encoding)
    return reader.read([os.fspath(file) for file in _each(files)])


def extract_archive(
    sources: Files | Iterable[Article],
    lang: str = "pt",
    *,
    aliases: Files | Mapping[str, str] = (),
    corrections: Files = (),
    model: str | Path | None = None,
    min_name_confidence: float | None = None,
    system: str = systems.DEFAULT,
    workers: int = 1,
    scheduler: str | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
) -> Archive:
    """The quotations in files, folders, saved results or `Article`s, with their speakers grouped.

    Each keyword does what the command's flag of that name does, and `aliases` may also map each alias to its name.
    What cannot be read gives a `QuotexWarning`, and is listed in the archive's `failures`.
    """
    failures: list[str] = []

    def report(message: str) -> None:
        failures.append(message)
        _warn(message)

    reader = inputs.Reader(report, _warn, text_column, id_column, input_format, encoding, reading.saved_output(_warn))
    spec = ModelSpec.of(lang, model, system, min_name_confidence)
    alias_files = [] if isinstance(aliases, Mapping) else list(map(Path, _each(aliases)))
    alias_names = aliases if isinstance(aliases, Mapping) else reading.read_aliases(alias_files, _warn, encoding)
    sheets = list(map(Path, _each(corrections)))
    read = destination.existing([*alias_files, *sheets, spec.model])

    def documents() -> Iterator[Any]:
        for is_article, stretch in groupby(_each(sources), lambda source: isinstance(source, Article)):
            if is_article:
                yield from stretch
            else:
                names = list(map(os.fspath, stretch))
                read.update(reader.files(names))
                yield from reader.read(names)

    run = Run(spec, _warn, workers, scheduler, Corrections(reading.sheet_rows(sheets, _warn, encoding)))
    archive = Archive(run.results(documents()), alias_names, _warn)
    if failures and len(archive) == 0:
        raise QuotexError(f"Nothing could be read: {failures[0]}")
    archive.failures = failures
    archive.inputs = read
    return archive


def _each(given: Any) -> Iterable[Any]:
    return [given] if isinstance(given, str | os.PathLike | Article) else given


def _warn(message: str) -> None:
    warnings.warn(printable(message), QuotexWarning, stacklevel=2)
