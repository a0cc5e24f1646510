"""The `quotex` command's arguments. Each command's work is imported only when it is run, to keep start-up short."""

import argparse
import importlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import quotex
from quotex.extraction.interface import LONGEST, SYSTEMS
from quotex.extraction.statements import KINDS
from quotex.support.errors import exit_status

_EXAMPLES = f"""examples:
  quotex extract article.txt
  quotex extract --lang en articles/ --output quotations.xlsx
  quotex extract archive.csv --text-column corpo --min-confidence 0.8 --output quotations.csv
  cat article.txt | quotex extract --format jsonl
  quotex speakers articles/ --output speakers.html

A document may have up to {LONGEST:,} characters."""


def main(arguments: Sequence[str] | None = None) -> int:
    given = parser().parse_args(arguments)
    if given.command in ("extract", "speakers"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are used by processes instead
    module = "extract" if given.command in ("extract", "speakers") else "labelled"
    return exit_status(lambda: getattr(importlib.import_module(f"quotex.cli.{module}"), given.command)(given))


def parser() -> argparse.ArgumentParser:
    style: dict[str, Any] = {"epilog": _EXAMPLES, "formatter_class": argparse.RawDescriptionHelpFormatter}
    top = argparse.ArgumentParser(prog="quotex", description="Find who said what in news text.", **style)
    top.add_argument("--version", action="version", version=f"quotex {quotex.__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, **options: Any) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", **options)

    _reading(command("extract", "list the quotations in your files, with their speakers", **style))
    speakers = command("speakers", "rank who is quoted, across articles", **style)
    _reading(speakers)
    speakers.add_argument("--aliases", type=Path, metavar="FILE", help="a table with the columns alias and name")

    evaluate = command("evaluate", "score predictions against labels")
    evaluate.add_argument("gold", type=Path, help="a label file")
    evaluate.add_argument("predicted", type=Path, help="a label file, or the JSONL of `quotex extract`")
    evaluate.add_argument("--split", help="score only the gold documents of this split")
    evaluate.add_argument("--corpus", help="the corpus that has the text, which scoring names needs")

    train = command("train", "train a model on your own labels")
    train.add_argument("labels", type=Path, help="a label file whose records have `text`")
    train.add_argument("--system", choices=["joint"], default="joint")
    train.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    train.add_argument("--lang", default="pt", help="for pt and en, training starts from the shipped model")
    train.add_argument("--dev", type=Path, metavar="FILE", help="labels to choose the best epoch on")
    train.add_argument("--vectors", type=Path, metavar="FILE", help="start afresh from these binary word2vec vectors")
    train.add_argument("--epochs", type=_within(int, 1), default=10)
    train.add_argument("--seed", type=_within(int, 0), default=0)
    for scored in (evaluate, train):
        scored.add_argument(
            "--authors", choices=["exact", "first-token", "overlap"], default="exact", help="when an author is right"
        )

    predict = command("predict", "predict for the documents of a label file, in the same format")
    predict.add_argument("--system", choices=["thesis", *SYSTEMS], default="thesis")
    predict.add_argument(
        "--corpus", default="folhaquotes", help="where the documents' text lies (default: %(default)s)"
    )
    predict.add_argument("--documents", type=Path, required=True, metavar="FILE")
    predict.add_argument("--model", type=Path, metavar="FILE", help="in place of the shipped model")
    return top


def _reading(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "files", nargs="*", metavar="FILE", help="text, JSONL, CSV, TSV, XLSX, HTML, a folder, or - for standard input"
    )
    command.add_argument("--lang", default="pt", metavar="pt|en", help="the text's language (default: pt)")
    group = command.add_argument_group("input")
    group.add_argument("--text-column", metavar="NAME", help="unless it has a usual name, such as text or texto")
    group.add_argument("--id-column", metavar="NAME")
    group.add_argument(
        "--input-format", choices=["txt", "jsonl", "csv", "tsv", "xlsx", "html"], help="in place of the suffix's"
    )
    group = command.add_argument_group("output")
    group.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="its suffix sets the format; an interrupted run resumes"
    )
    group.add_argument(
        "--format",
        choices=["text", "jsonl", "csv", "tsv", "xlsx", "html"],
        help="default: text on a terminal, else jsonl",
    )
    group.add_argument(
        "--separator",
        choices=[",", ";"],
        default=",",
        metavar="CHARACTER",
        help="for CSV; Excel in Portuguese expects ;",
    )
    group = command.add_argument_group("filters")
    group.add_argument("--speaker", metavar="WORDS", help="only speakers with these words in their name")
    group.add_argument("--kind", choices=KINDS)
    group.add_argument("--min-confidence", type=_within(float, 0, 1), default=0.0, metavar="0..1")
    group = command.add_argument_group("models and machines")
    group.add_argument("--system", choices=SYSTEMS, default="joint", help="the qsample ones need `make qsample` first")
    group.add_argument("--model", type=Path, metavar="FILE", help="a model from `quotex train`")
    group.add_argument("--workers", type=_within(int, 1), metavar="N", help="processes (default: one for each core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler to send the work to")


def _within(kind: Callable[[str], float], low: float, high: float | None = None) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= (value if high is None else high):
            raise argparse.ArgumentTypeError(
                f"must be {low} or more" if high is None else f"must be from {low} to {high}"
            )
        return value

    return number
