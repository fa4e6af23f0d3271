"""`han explain`."""

import argparse
import sys
from pathlib import Path

import han
from han.cli import figure_options
from han.cli.figure_options import pair
from han.cli.output import say
from han.corpus import read_text
from han.errors import HanError
from han.explanation.exports import Exportable


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="default: --file, or standard input")
    add("-c", "--checkpoint", action="append", metavar="NAME", help="name or path; 2-4 compare")
    add("--file", type=Path, metavar="F", help="a text file that holds one review")
    add("--encoding", metavar="NAME", help="of that file or standard input (default: found)")
    add("--label", help="the label that effects are on (default: the predicted one)")
    add("--without", action="append", type=pair, metavar="START-END", help="strike out a span")
    figure_options.add_options(parser)


def run(options: argparse.Namespace) -> None:
    from han.checkpoint import find
    from han.text import check_text

    if options.label and options.shading != "effect":
        raise HanError("--label chooses the label for effects. Add --shading effect.")
    names = options.checkpoint or [None]
    paths = [find(name)[1] for name in names]
    figure_options.check(options, [*paths, *filter(None, [options.file])])
    text = _read_text(options)
    check_text(text)  # before the seconds that torch takes
    figure_options.write(_explain(text, names, options), options)


def _read_text(options: argparse.Namespace) -> str:
    if options.text is not None and options.file:
        raise HanError("Give either a text or --file, not both.")
    if options.text is not None:
        return str(options.text)
    if not options.file and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        say(f"Type or paste a review, then press {keys} on a new line.")
    text, note = read_text(options.file or sys.stdin.buffer.read(), options.encoding)
    if note:
        say(note)
    return text


def _explain(text: str, names: list[str | None], options: argparse.Namespace) -> Exportable:
    results, without = [], options.without or ()
    for model in map(han.load, names):
        result = model.explain(text, without=without)
        if options.shading == "effect":
            result = result.with_effects(model.effects(text, options.label, without=without))
        results.append(result)
    return han.compare(results) if len(results) > 1 else results[0]
