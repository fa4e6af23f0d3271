"""`han draw`."""

import argparse
from pathlib import Path

from han.cli import figure_options
from han.errors import HanError
from han.explain import from_json


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.json", help="a JSON export")
    figure_options.add_options(parser)


def run(options: argparse.Namespace) -> None:
    figure_options.check(options, [options.file])
    try:
        view = from_json(options.file.read_bytes())
    except (HanError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HanError(f"Can't draw {options.file}: {cause}") from error
    if options.shading == "effect" and not any(column.effects for column in view.columns):
        raise HanError(f"{options.file} holds no effects. Export it with the effect shading.")
    figure_options.write(view, options)
