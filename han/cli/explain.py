"""`han explain`."""

import argparse
import sys
from pathlib import Path
from typing import Any

import han
from han.cli import figure_options, model_options
from han.cli.figure_options import pair
from han.cli.output import say
from han.data import read_text
from han.errors import HanError, TooMuchWorkError
from han.explain.methods import METHODS
from han.explain.records import ATTENTION, LEAVE_ONE_OUT


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="default: --file, or standard input")
    add("-c", "--checkpoint", action="append", metavar="NAME", help=model_options.HELP)
    add("--file", type=Path, metavar="F", help="a text file that holds one review")
    add("--encoding", metavar="NAME", help="of that file or standard input (default: found)")
    add("--verbatim", action="store_true", help=model_options.VERBATIM)
    add("--breakdown", action="store_true", help="add what each phrase adds to the rating")
    add("--method", action="append", choices=METHODS, help="repeat it for one column each")
    add("--samples", type=int, metavar="N", help="steps of gradients, orders of shapley (32)")
    add("--seed", type=int, default=0, metavar="N", help="of shapley and the breakdown")
    add("--curves", action="store_true", help="add deletion curves: which method to believe")
    add("--flip", action="store_true", help="strike out a few words that change the verdict")
    add("--label", help="the label that effects are on (default: the predicted one)")
    add("--target", choices=["rating"], help="put effects and --flip on the rating, not on a label")
    add("--without", action="append", type=pair, metavar="START-END", help="strike out a span")
    figure_options.add_options(parser)


def run(options: argparse.Namespace) -> None:
    from han.text import check_text

    names = options.checkpoint or [None]
    methods = _methods(options, len(names))
    if methods != [ATTENTION] and len(methods) == 1:
        options.shading = "effect"
    figure_options.check(options, [*model_options.files(names), *filter(None, [options.file])])
    text = _read_text(options)
    check_text(text)  # before the seconds that torch takes
    models = map(model_options.load, names)
    results = [each for model in models for each in _columns(model, text, methods, options)]
    figure_options.write(han.compare(results) if len(results) > 1 else results[0], options)


def _methods(options: argparse.Namespace, checkpoints: int) -> list[str]:
    default = LEAVE_ONE_OUT if options.shading == "effect" else ATTENTION
    methods = list(dict.fromkeys(options.method or [default]))
    if len(methods) > 1 and checkpoints > 1:
        raise HanError("Compare several methods or several checkpoints, not both at once.")
    if len(methods) == 1 and options.shading and (methods == [ATTENTION]) != (default == ATTENTION):
        raise HanError(f"--shading {options.shading} does not go with --method {methods[0]}.")
    has_effects = methods != [ATTENTION]
    if options.label and not (has_effects or options.curves):
        raise HanError("--label chooses the label for effects. Add --shading effect or --method.")
    if options.target and (options.label or not (options.curves or options.flip or has_effects)):
        raise HanError("--target is for --method, --curves or --flip, and goes with no --label.")
    sampled = [name for name, method in METHODS.items() if method.sample]
    if options.samples is not None and not set(methods) & set(sampled):
        raise HanError(f"--samples is for --method {' or --method '.join(sampled)}.")
    if options.flip and checkpoints > 1:
        raise HanError("--flip takes one checkpoint, since each would need other words.")
    return methods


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


def _columns(
    model: "han.Classifier", text: str, methods: list[str], options: argparse.Namespace
) -> list[han.Explanation]:
    reading: dict[str, Any] = {"without": options.without or (), "verbatim": options.verbatim}
    label, target = options.label, options.target
    for method in methods:
        model.check_limit(text, method, samples=options.samples, **reading)
    if (options.breakdown or target) and model.order_advice:
        say(model.order_advice)
    if options.flip:
        if flip := model.flip(text, target=target, **reading):
            reading["without"] = flip.without
        else:
            say("The search found no few words whose removal changes the verdict.")
    result = model.explain(text, **reading)
    if options.breakdown:
        try:
            result = result.with_breakdown(model.breakdown(text, seed=options.seed, **reading))
        except TooMuchWorkError as error:
            say(f"{error} The heatmap is drawn without it.")
    settings = {"target": target, "samples": options.samples, "seed": options.seed, **reading}
    rankings = [
        method if method == ATTENTION else model.effects(text, label, method=method, **settings)
        for method in methods
    ]
    if options.curves:
        curves = model.deletion_curves(text, rankings, label, target=target, **reading)
        result = result.with_curves(curves)
    return [result if isinstance(each, str) else result.with_effects(each) for each in rankings]
