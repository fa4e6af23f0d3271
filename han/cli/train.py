"""`han train`."""

import argparse
import shlex
import signal
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from han.cli import file_options
from han.cli.output import show
from han.display import aligned
from han.train.job import Job
from han.train.recipe import FROM_ENCODER, Recipe, flag


class _HelpAll(argparse.Action):
    """`const` has each hidden option with its help text."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        for action, text in self.const:
            action.help = text
        parser.print_help()
        parser.exit()


def add_options(parser: argparse.ArgumentParser) -> None:
    hidden: list[tuple[argparse.Action, str]] = []
    add, advanced = parser.add_argument, parser.add_argument_group("advanced").add_argument

    def hide(name: str, metavar: str | None, text: str, **settings: Any) -> None:
        shown = settings | {"metavar": metavar} if metavar else settings
        hidden.append((advanced(name, help=argparse.SUPPRESS, **shown), text))

    add("--help-all", action=_HelpAll, nargs=0, const=hidden, help="show the advanced options too")
    add("-o", "--output", type=Path, required=True, metavar="OUT.safetensors", help="the new model")
    add("--valid", type=Path, metavar="FILE", help="rows to score on (default: a tenth, held out)")
    add("--from", dest="parent", metavar="NAME", help="fine-tune this checkpoint")
    add("--resume", action="store_true", help="go on from where a killed run stopped")
    add("--snapshots", action="store_true", help="keep checkpoints from along the run")
    add("--vectors", type=Path, metavar="FILE", help="start from GloVe, fastText or word2vec")
    add("--encoder", metavar="FOLDER", help='a copy of the general encoder, or "off"')
    add("--epochs", type=int, metavar="N", help="passes over the file (default: by its size)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same model")
    add("--about", metavar="TEXT", help="a line for the card, on what the model is for")
    naming: dict[str, Any] = {"dest": "label_names", "type": _label_and_name, "action": "append"}
    add("--label-name", metavar="LABEL=NAME", help="a label's name on pages; repeatable", **naming)

    files: dict[str, Any] = {"action": "append", "type": Path}
    hide("--device", None, "what to train on (default: cpu)", choices=("cpu", "cuda", "mps"))
    hide("--cache", "FOLDER", "keep tokens and word vectors between runs", type=Path)
    hide("--source", "TEXT", "for the card: where the data came from")
    hide("--terms", "TEXT", "for the card: the data's terms of use")
    hide("--teacher", "NAME", "distil from it; repeatable", action="append", dest="teachers")
    hide("--vector-text", "FILE", "more text for word2vec; repeatable", **files)
    hide("--mix", "FILE.parquet", "texts with each probability_LABEL; repeatable", **files)
    for option in fields(Recipe):
        kind, text = (get_args(option.type) or [option.type])[0], option.metadata["help"]
        if kind is bool:
            hide(flag(option.name), None, text, action="store_true", default=None)
        elif option.name not in ("epochs", "seed"):
            text += _defaults(option.name)
            hide(flag(option.name), {int: "N", float: "X", str: "KIND"}[kind], text, type=kind)  # type: ignore[index]


def _defaults(name: str) -> str:
    usual = getattr(Recipe, name)
    if name in FROM_ENCODER:
        return f" (default: {usual}, or {FROM_ENCODER[name]} from the encoder)"
    return f" (default: {usual})" if usual else ""


def _label_and_name(given: str) -> tuple[str, str]:
    label, _, name = map(str.strip, given.partition("="))
    if not (label and name):
        raise argparse.ArgumentTypeError(f'write LABEL=NAME, as in 0=Spam, not "{given}"')
    return label, name


def run(options: argparse.Namespace) -> None:
    def given(record: Any) -> dict[str, Any]:
        values = {each.name: getattr(options, each.name, None) for each in fields(record)}
        return {name: value for name, value in values.items() if value is not None}

    job = Job(**given(Job), options=given(Recipe), reading=file_options.read(options))

    from han.train.machine import tune_process
    from han.train.run import train

    tune_process()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no draft behind
    trained = train(job)
    if trained is None:
        return
    show(
        *trained.notes,
        *aligned(trained.summary.table()),
        trained.summary.conclusion(),
        *trained.checkpoint.card.get("warnings", []),
    )
    if trained.previous:
        show(f"The previous model of that name is kept as {trained.previous}.")
    show(f"Saved {job.output}. Open it with: han app -c {shlex.quote(str(job.output))}")
