"""`han explain`."""

import argparse
import os
import re
import sys
from pathlib import Path

import han
from han.cli.output import say
from han.corpus import read_text
from han.errors import HanError
from han.explanation.drawing import SCALES, SHADINGS, Options
from han.explanation.exports import FORMATS, Exportable, export


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="default: --file, or standard input")
    add("-c", "--checkpoint", action="append", metavar="NAME", help="name or path; 2-4 compare")
    add("--file", type=Path, metavar="F", help="a text file that holds one review")
    add("--encoding", metavar="NAME", help="of that file or standard input (default: found)")
    add("--format", choices=("terminal", *FORMATS), help="default: by -o's ending, or terminal")
    add("-o", "--output", type=Path, metavar="OUT")
    add("--shading", choices=SHADINGS, default=SHADINGS[0])
    add("--scale", choices=SCALES, default=SCALES[0])
    add("--label", help="the label that effects are on (default: the predicted one)")
    add("--without", action="append", type=_pair, metavar="START-END", help="strike out a span")
    add("--width", type=int, metavar="PIXELS", help="96 to the inch; a paper's column is about 320")
    add("--sentences", type=_pair, metavar="FIRST-LAST", help="draw only these, counted from 1")
    add("--true-label", metavar="LABEL", help="show it beside the verdict")


def _pair(text: str) -> tuple[int, int]:
    if not (numbers := re.fullmatch(r"(\d+)(?:-(\d+))?", text)):
        raise argparse.ArgumentTypeError(f"write two numbers such as 2-5, not {text!r}")
    return int(numbers[1]), int(numbers[2] or numbers[1])


def run(options: argparse.Namespace) -> None:
    from han.atomic import check_writable, replacing
    from han.checkpoint import find
    from han.text import check_text

    output, names = options.output, options.checkpoint or [None]
    by_ending = (
        name for name, kind in FORMATS.items() if output and output.suffix.lower() == kind.suffix
    )
    kind = options.format or next(by_ending, "terminal")
    if kind == "png" and not output and sys.stdout.isatty():
        raise HanError("A PNG can't be shown in a terminal. Name a file with -o.")
    if options.label and options.shading != "effect":
        raise HanError("--label chooses the label for effects. Add --shading effect.")
    if options.sentences and options.sentences[0] < 1:
        raise HanError("--sentences counts from 1.")
    paths = [find(name)[1] for name in names]
    if output:
        check_writable(output, [*paths, *filter(None, [options.file])])
    text = _read_text(options)
    check_text(text)  # before the seconds that torch takes

    view = _explain(text, names, options)
    drawing = Options(
        shading=options.shading,
        scale=options.scale,
        width=options.width,
        sentences=options.sentences and range(options.sentences[0] - 1, options.sentences[1]),
        true_label=options.true_label,
    )
    if kind == "terminal":
        colour = (
            not output
            and not os.getenv("NO_COLOR")
            and (sys.stdout.isatty() or bool(os.getenv("FORCE_COLOR")))
        )
        content = view.to_terminal(colour=colour, **drawing).encode()
    else:
        content = export(view, kind, drawing)
    if output:
        with replacing(output) as draft:
            draft.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)


def _read_text(options: argparse.Namespace) -> str:
    if options.text is not None and options.file:
        raise HanError("Give either a text or --file, not both.")
    if options.text is not None:
        return str(options.text)
    if not options.file and sys.stdin.isatty():
        say("Type or paste a review, then press Ctrl-D.")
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
