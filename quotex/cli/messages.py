"""What `quotex extract` and `quotex speakers` say on standard error."""

import sys

from tqdm import tqdm

from quotex.archive.run import Run
from quotex.formats.read.inputs import Tally
from quotex.speakers.ranking import Ranking
from quotex.support.errors import printable


def say(message: str) -> None:
    """One line, above the progress bar. A user's ids and file names are in it, so it is made printable."""
    tqdm.write(f"quotex: {printable(message)}", file=sys.stderr)


def warn(message: str) -> None:
    say(f"warning: {message}")


def closing_line(tally: Tally, run: Run, kept: int | None = None, ranking: Ranking | None = None) -> str:
    """What became of the inputs, and what was found. `kept` is the number of quotations that passed the filters."""
    line = f"{_counted(tally.read, 'document')} read, {tally.passed_over} passed over, {tally.failed} failed; "
    line += f"{_counted(run.found, 'quotation')} found"
    if run.marked_wrong:
        line += f" besides {run.marked_wrong} marked as wrong"
    if kept is not None:
        line += f", {kept} kept by the filters"
    if ranking:
        line += (
            f", of which {ranking.unnamed} with no named speaker and {ranking.unmarked_gender} with no marked gender"
        )
    if ranking and ranking.held_back:
        line += f"; the unnamed include {sum(ranking.held_back.values())} with a doubtful name of a much-quoted speaker"
    if run.saved:
        line += f"; {_counted(run.saved, 'document')} came from saved results"
    return line


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
