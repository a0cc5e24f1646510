"""The one exception that commands report without a traceback."""

import sys
from collections.abc import Callable


class QuotexError(Exception):
    """A failure that the user can mend. The message names the cause and the remedy."""


def exit_status(command: Callable[[], int | None]) -> int:
    """Run a command, and turn the failures that are not bugs into one line on standard error."""
    try:
        return command() or 0
    except BrokenPipeError:
        return 141
    except (QuotexError, OSError) as error:
        print(f"quotex: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("quotex: interrupted", file=sys.stderr)
        return 130
