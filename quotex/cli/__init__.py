"""The `quotex` command: its arguments, and what each of its commands does."""

from quotex.cli.arguments import main, parser

__all__ = ["main", "parser"]
