"""The `quotex` command's arguments. Each command's work is imported only when it is run, to keep start-up short."""

import argparse
import importlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import quotex
from quotex import systems
from quotex.extraction.interface import AUTO, LANGUAGES, LONGEST, SYSTEMS
from quotex.extraction.statements import KINDS
from quotex.formats.read import kinds
from quotex.formats.write.outputs import FORMATS
from quotex.support.errors import exit_status, printable

_READING_COMMANDS = ("extract", "speakers")
_EXAMPLES = f"""examples:
  quotex extract article.txt
  quotex extract --lang en articles/ --output quotations.xlsx
  cat article.txt | quotex extract --format jsonl

extract once, and ask often:
  quotex extract archive.csv --with-text --output saved.jsonl
  quotex speakers saved.jsonl --by outlet
  quotex extract saved.jsonl --speaker "Rui Lemos" --match ponte --output check.xlsx
  quotex speakers saved.jsonl --corrections check.xlsx --output speakers.html

A document may have up to {LONGEST:,} characters."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or with the process's own, and give its exit status."""
    args = parser().parse_args(arguments)
    module = "quotex.cli.labelled"
    if args.command in _READING_COMMANDS:
        module = "quotex.cli.extract"
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the cores are used by processes instead
    return exit_status(lambda: getattr(importlib.import_module(module), args.command)(args))


def parser() -> argparse.ArgumentParser:
    """The parser of every command."""
    style: dict[str, Any] = {"epilog": _EXAMPLES, "formatter_class": argparse.RawDescriptionHelpFormatter}
    top = _Parser(prog="quotex", description="Find who said what in news text.", **style)
    top.add_argument("--version", action="version", version=f"quotex {quotex.__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, **options: Any) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.", **options)

    _add_extract(command("extract", "list the quotations in your files, with their speakers", **style))
    _add_speakers(command("speakers", "rank who is quoted, across articles", **style))
    _add_evaluate(command("evaluate", "score predictions against labels"))
    _add_train(command("train", "train a model on your own labels or corrections"))
    _add_predict(command("predict", "predict for the documents of a label file, in the same format"))
    return top


def _add_extract(command: argparse.ArgumentParser) -> None:
    _add_input(command)
    output = _add_output(command)
    output.add_argument("--with-text", action="store_true", help="save each article too, for the page and for training")
    names = _add_names(command)
    names.add_argument("--group", action="store_true", help="group speakers in JSONL too, which takes a second pass")
    _add_filters(command)
    _add_models(command)


def _add_speakers(command: argparse.ArgumentParser) -> None:
    _add_input(command)
    output = _add_output(command)
    purpose = "split the counts by an input column, by date:month, or by speaker_type or speaker_gender"
    output.add_argument("--by", metavar="COLUMN", **_repeatable(purpose))
    _add_names(command)
    _add_filters(command)
    _add_models(command)


def _add_input(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "files", nargs="*", metavar="FILE", help="articles, saved results, a folder, or - for standard input"
    )
    command.add_argument(
        "--lang",
        default="pt",
        metavar="|".join([*LANGUAGES, AUTO]),
        help=f"the text's language; {AUTO} chooses for each document (default: %(default)s)",
    )
    group = command.add_argument_group("input")
    group.add_argument("--text-column", metavar="NAME", help="unless it has a usual name; a.b looks inside nested JSON")
    group.add_argument("--id-column", metavar="NAME", help="unless it has a usual name, such as id")
    group.add_argument("--input-format", choices=kinds.NAMES, help="in place of the suffix's")
    group.add_argument("--encoding", metavar="NAME", help="of the text files, in place of the one that is detected")


def _add_output(command: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = command.add_argument_group("output")
    group.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="its suffix sets the format; an interrupted run resumes"
    )
    group.add_argument("--format", choices=FORMATS, help="default: text on a terminal, else jsonl")
    group.add_argument(
        "--separator",
        choices=[",", ";"],
        default=",",
        metavar="CHARACTER",
        help="for CSV; Excel in Portuguese expects ;",
    )
    return group


def _add_names(command: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = command.add_argument_group("names")
    group.add_argument("--aliases", type=Path, metavar="FILE", **_repeatable("a table with the columns alias and name"))
    _add_corrections(group)
    group.add_argument(
        "--min-name-confidence",
        type=_within(float, 0, 1),
        metavar="0..1",
        help="withhold names that are less sure than this (default: the model's own threshold)",
    )
    return group


def _add_corrections(command: argparse._ActionsContainer) -> None:
    purpose = "a sheet from `quotex extract` that you have corrected"
    command.add_argument("--corrections", type=Path, metavar="FILE", **_repeatable(purpose))


def _add_filters(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("filters")
    group.add_argument("--speaker", metavar="NAME", **_repeatable("a name from the ranking, or words of a name"))
    group.add_argument("--match", metavar="WORDS", **_repeatable("whole words of the quotation or its sentence"))
    group.add_argument("--kind", choices=KINDS, **_repeatable("the kind of quotation"))
    group.add_argument("--min-confidence", type=_within(float, 0, 1), default=0.0, metavar="0..1")


def _add_models(command: argparse.ArgumentParser) -> None:
    group = command.add_argument_group("models and machines")
    group.add_argument(
        "--system", choices=SYSTEMS, default=systems.DEFAULT, help="the qsample ones need `make qsample` first"
    )
    group.add_argument(
        "--model", type=Path, metavar=f"FILE|{systems.LARGE}", help="a model from `quotex train`, or the large one"
    )
    group.add_argument(
        "--workers",
        action="store",  # it changes no result, so a later value may override an earlier one
        type=_within(int, 1),
        metavar="N",
        help="processes (default: one for each core, and one in all for the large model)",
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler to send the work to")


def _add_evaluate(command: argparse.ArgumentParser) -> None:
    command.add_argument("gold", type=Path, help="a label file")
    command.add_argument("predicted", type=Path, help="a label file, or the JSONL of `quotex extract`")
    command.add_argument("--split", help="score only the gold documents of this split")
    command.add_argument("--corpus", help="the corpus that has the text, which scoring names needs")
    _add_author_rule(command)


def _add_train(command: argparse.ArgumentParser) -> None:
    command.add_argument("labels", type=Path, help="a label file whose records have `text`, or saved results")
    command.add_argument("--system", choices=[systems.DEFAULT], default=systems.DEFAULT)
    command.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    command.add_argument("--lang", default="pt", help="for pt and en, training starts from the shipped model")
    command.add_argument("--dev", type=Path, metavar="FILE", help="labels to choose the best epoch on")
    command.add_argument("--vectors", type=Path, metavar="FILE", help="start afresh from these binary word2vec vectors")
    command.add_argument("--epochs", type=_within(int, 1))
    command.add_argument("--seed", type=_within(int, 0), default=0)
    _add_author_rule(command)
    _add_corrections(command)
    command.add_argument("--complete", action="store_true", help="every quotation in the documents is labelled")
    command.add_argument("--model", type=Path, metavar="FILE", help="start from this model")
    command.add_argument("--force", action="store_true", help="write the model even if it scores worse")


def _add_author_rule(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--authors", choices=["exact", "first-token", "overlap"], default="exact", help="when an author is right"
    )


def _add_predict(command: argparse.ArgumentParser) -> None:
    command.add_argument("--system", choices=list(systems.SYSTEMS), default="thesis")
    command.add_argument(
        "--corpus", default="folhaquotes", help="where the documents' text lies (default: %(default)s)"
    )
    command.add_argument("--documents", type=Path, required=True, metavar="FILE")
    command.add_argument("--model", type=Path, metavar="FILE", help="in place of the shipped model")


def _repeatable(purpose: str) -> dict[str, Any]:
    return {"action": "append", "default": [], "help": f"{purpose}; may be repeated"}


def _within(kind: Callable[[str], float], low: float, high: float | None = None) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if high is None and value < low:
            raise argparse.ArgumentTypeError(f"must be {low} or more")
        if high is not None and not low <= value <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number


class _Parser(argparse.ArgumentParser):
    """It refuses two values for a flag that takes one, where argparse would silently keep the last."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.register("action", None, _StoreOnce)
        self.given: dict[str, Any] = {}

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        self.given = {}
        return super().parse_known_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _StoreOnce(argparse.Action):
    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option_string: Any = None) -> None:
        if parser.given.setdefault(self.dest, values) != values:
            raise argparse.ArgumentError(self, "takes one value, but was given two")
        setattr(namespace, self.dest, values)
