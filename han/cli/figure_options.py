"""What `han explain` and `han draw` share: how a figure looks, and where it goes."""

import argparse
import os
import re
import sys
from pathlib import Path

from han.atomic import check_writable, replacing
from han.errors import HanError
from han.explanation.drawing import SCALES, SHADINGS, Options
from han.explanation.exports import FORMATS, Exportable, export


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("terminal", *FORMATS), help="default: by -o's ending, or terminal")
    add("-o", "--output", type=Path, metavar="OUT")
    add("--shading", choices=SHADINGS, default=SHADINGS[0])
    add("--scale", choices=SCALES, default=SCALES[0])
    add("--width", type=int, metavar="PIXELS", help="96 to the inch; a paper's column is about 320")
    add("--sentences", type=pair, metavar="FIRST-LAST", help="draw only these, counted from 1")
    add("--true-label", metavar="LABEL", help="show it beside the verdict")


def pair(text: str) -> tuple[int, int]:
    if not (numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise argparse.ArgumentTypeError(f"write two numbers such as 2-5, not {text!r}")
    return int(numbers[1]), int(numbers[2] or numbers[1])


def check(options: argparse.Namespace, inputs: list[Path]) -> None:
    """Refuse before any work is done."""
    if _format(options) == "png" and not options.output and sys.stdout.isatty():
        raise HanError("A PNG can't be shown in a terminal. Name a file with -o.")
    if options.sentences and options.sentences[0] < 1:
        raise HanError("--sentences counts from 1.")
    if options.output:
        check_writable(options.output, inputs)


def write(view: Exportable, options: argparse.Namespace) -> None:
    drawing = Options(
        shading=options.shading,
        scale=options.scale,
        width=options.width,
        sentences=options.sentences and range(options.sentences[0] - 1, options.sentences[1]),
        true_label=options.true_label,
    )
    if (kind := _format(options)) == "terminal":
        content = view.to_terminal(colour=not options.output and _in_colour(), **drawing).encode()
    else:
        content = export(view, kind, drawing)
    if options.output:
        with replacing(options.output) as draft:
            draft.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)  # a Windows console takes these bytes as UTF-8 too


def _format(options: argparse.Namespace) -> str:
    by_ending = {kind.suffix: name for name, kind in FORMATS.items()}
    ending = options.output.suffix.lower() if options.output else ""
    return str(options.format or by_ending.get(ending, "terminal"))


def _in_colour() -> bool:
    if os.getenv("NO_COLOR") or not (sys.stdout.isatty() or os.getenv("FORCE_COLOR")):
        return False
    if sys.platform == "win32":  # its older console prints escape codes until it is told not to
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True
