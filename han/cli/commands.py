"""Choosing and running a subcommand. Each one imports what is heavy only once it runs."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence

from han import __version__
from han.cli import (
    app,
    audit,
    checkpoints,
    draw,
    evaluate,
    explain,
    file_options,
    predict,
    report,
    train,
)
from han.cli.output import guarded, say
from han.display import one_line
from han.errors import HanError

_COMMANDS = {
    "app": (app, "open the web app"),
    "list": (checkpoints, "list the checkpoints"),
    "explain": (explain, "show what one or more checkpoints read in a text"),
    "draw": (draw, "draw a stored explanation or comparison"),
    "predict": (predict, "label every review in a file, as CSV"),
    "evaluate": (evaluate, "score checkpoints on a labelled file"),
    "audit": (audit, "find wrong labels and giveaway phrases in a labelled file"),
    "report": (report, "find what the reviews in a file complain of and praise"),
    "train": (train, "train a checkpoint on a labelled file"),
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="han", description="See what a Hierarchical Attention Network read in a text."
    )
    parser.add_argument("--version", action="version", version=f"han {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, text) in _COMMANDS.items():
        # No abbreviations: a later option would make today's ambiguous, and break scripts.
        command = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        if module in (predict, evaluate, audit, report, train):
            file_options.add_options(command)
        module.add_options(command)
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):  # on Windows, a pipe or a file gets the ANSI code page
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = _parser().parse_args(arguments)
    try:
        with guarded(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(f"Warning: {message}")
            options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (HanError, OSError) as error:
        say(f"han: {one_line(str(error))}")
        return 1
    except KeyboardInterrupt:
        say("han: Stopped." + " Add --resume to go on." * (options.run is train.run))
        return 130
    return 0
