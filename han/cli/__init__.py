"""The `han` command, with a file for each subcommand."""

from han.cli.commands import main

__all__ = ["main"]
