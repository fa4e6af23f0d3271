"""What `han explain` and `han draw` share: how a figure looks, and where it goes."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import cast

from han.atomic import check_writable, replacing
from han.cli.output import check_ending, say
from han.errors import HanError
from han.explain import wording
from han.explain.exports import FORMATS, Exportable, export
from han.explain.options import SCALES, SHADINGS, Options

_ENDINGS = {kind.suffix: name for name, kind in FORMATS.items()} | {".htm": "html"}


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("terminal", *FORMATS), help="default: by -o's ending, or terminal")
    add("-o", "--output", type=Path, metavar="OUT")
    add("--shading", choices=SHADINGS, help=f"default: {SHADINGS[0]}")
    add("--scale", choices=SCALES, help=f"default: {SCALES[0]}")
    add("--width", type=int, metavar="PIXELS", help="96 to the inch; a paper's column is about 320")
    add("--sentences", type=pair, metavar="FIRST-LAST", help="draw only these, counted from 1")
    add("--true-label", metavar="LABEL", help="show it beside the verdict")
    add("--title", metavar="TEXT", help='over the figure; "" for none')
    add(
        "--notes", action=argparse.BooleanOptionalAction, help="--no-notes prints them as a caption"
    )


def pair(text: str) -> tuple[int, int]:
    if not (numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise argparse.ArgumentTypeError(f"write two numbers such as 2-5, not {text!r}")
    return int(numbers[1]), int(numbers[2] or numbers[1])


def check(options: argparse.Namespace, inputs: list[Path]) -> None:
    """Refuse before any work is done."""
    if (kind := _format(options)) in ("png", "pdf") and not options.output and sys.stdout.isatty():
        raise HanError(f"A {kind.upper()} can't be shown in a terminal. Name a file with -o.")
    if options.sentences and options.sentences[0] < 1:
        raise HanError("--sentences counts from 1.")
    if options.output:
        check_writable(options.output, inputs)


def write(view: Exportable, options: argparse.Namespace) -> None:
    """Options that were not given stay as the figure was saved."""
    given = {name: getattr(options, name) for name in Options.__annotations__}
    given["sentences"] = options.sentences and range(options.sentences[0] - 1, options.sentences[1])
    drawing = cast(Options, {name: value for name, value in given.items() if value is not None})
    if (kind := _format(options)) == "terminal":
        content = view.to_terminal(colour=not options.output and _in_colour(), **drawing).encode()
    else:
        content = export(view, kind, drawing)
    if options.output:
        with replacing(options.output) as draft:
            draft.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)  # a Windows console takes these bytes as UTF-8 too
    if options.notes is False:
        say(f"Caption: {view.caption(**drawing)}")
    elif kind != "terminal" and view.columns[0].reviews:
        say(wording.several(view.columns[0]))


def _format(options: argparse.Namespace) -> str:
    if not options.output:
        return str(options.format or "terminal")
    by_ending = _ENDINGS.get(options.output.suffix.lower())
    if not options.format:
        check_ending(options.output, [*_ENDINGS, ".txt"])
    elif by_ending not in (None, options.format):
        raise HanError(f"{options.output.name} names the format {by_ending}, not {options.format}.")
    return str(options.format or by_ending or "terminal")


def _in_colour() -> bool:
    if os.getenv("NO_COLOR") or not (sys.stdout.isatty() or os.getenv("FORCE_COLOR")):
        return False
    if sys.platform == "win32":  # its older console prints escape codes until it is told not to
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True
