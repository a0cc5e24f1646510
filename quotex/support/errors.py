"""The one exception that commands report without a traceback, and how messages reach a terminal."""

import re
import sys
from collections.abc import Callable

# Control characters, those that reorder or break a line, and halves of an emoji.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class QuotexError(Exception):
    """A failure that the user can mend. The message names the cause and the remedy."""


class QuotexWarning(UserWarning):
    """What the command would say on standard error, where quotex is called from Python."""


def printable(text: str) -> str:
    """The text on one line, with whatever could drive a terminal written as an escape, such as `\\x1b`."""
    return UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def exit_status(command: Callable[[], int | None]) -> int:
    """Run a command, and turn the failures that are not bugs into one line on standard error."""
    try:
        return command() or 0
    except BrokenPipeError:
        return 141
    except (QuotexError, OSError) as error:
        lines = map(printable, str(error).split("\n"))
        print("quotex: " + "\n".join(lines), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("quotex: interrupted", file=sys.stderr)
        return 130
