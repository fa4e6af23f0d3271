"""`han train`."""

import argparse
import shlex
import signal
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from han.cli import file_options
from han.cli.output import show
from han.training.job import Job
from han.training.recipe import Recipe, flag


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="OUT.safetensors")
    add("--valid", type=Path, metavar="FILE", help="default: a tenth of the rows, held out")
    add("--from", dest="parent", metavar="NAME", help="fine-tune this checkpoint")
    add("--resume", action="store_true", help="go on from where a killed run stopped")
    add("--snapshots", action="store_true", help="keep checkpoints from along the run")
    add("--device", choices=("cpu", "cuda", "mps"), default="cpu")
    add("--cache", type=Path, metavar="FOLDER", help="keep tokens and word vectors between runs")
    add("--vectors", type=Path, metavar="FILE", help="start from GloVe, fastText or word2vec")
    add(
        "--mix",
        action="append",
        default=[],
        type=Path,
        metavar="FILE.parquet",
        help="more texts to learn, each with a probability_LABEL for every label; repeatable",
    )

    add = parser.add_argument_group("for the card").add_argument
    add(
        "--label-name",
        action="append",
        default=[],
        type=_label_and_name,
        metavar="LABEL=NAME",
        help="the name to show for a label; repeatable",
    )
    add("--about", default="", metavar="TEXT", help="a line on what the model is for")
    add("--source", default="", metavar="TEXT", help="where the data came from")
    add("--terms", default="", metavar="TEXT", help="the data's terms of use")

    add = parser.add_argument_group("recipe").add_argument
    for option in fields(Recipe):
        kind, text = (get_args(option.type) or [option.type])[0], option.metadata["help"]
        if kind is bool:
            add(flag(option.name), action="store_true", help=text)
        else:
            text += f" (default: {option.default})" if option.default else ""
            metavar = {int: "N", float: "X", str: "KIND"}[kind]  # type: ignore[index]
            add(flag(option.name), type=kind, default=option.default, metavar=metavar, help=text)
    add("--teacher", action="append", default=[], metavar="NAME", help="distil from it; repeatable")
    add(
        "--vector-text",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="more text for word2vec; repeatable",
    )


def _label_and_name(given: str) -> tuple[str, str]:
    label, _, name = map(str.strip, given.partition("="))
    if not (label and name):
        raise argparse.ArgumentTypeError(f'write LABEL=NAME, as in 0=Spam, not "{given}"')
    return label, name


def run(options: argparse.Namespace) -> None:
    given: dict[str, Any] = vars(options) | {
        "recipe": Recipe(**{each.name: getattr(options, each.name) for each in fields(Recipe)}),
        "teachers": tuple(options.teacher),
        "vector_text": tuple(options.vector_text),
        "reading": file_options.read(options),
        "mix": tuple(options.mix),
        "label_names": tuple(options.label_name),
    }
    given |= {"text_column": None, "label_column": None}  # `reading` has them
    job = Job(**{each.name: given[each.name] for each in fields(Job)})

    from han.checkpoint.card import accuracy_in_words
    from han.training.machine import tune_process
    from han.training.run import train

    tune_process()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # leave no draft behind
    model = train(job)
    if model is None:
        return
    scores = model.card["validation"]
    show(
        f"Validation accuracy {accuracy_in_words(scores)} on {scores['count']:,} reviews; "
        f"the majority baseline is {scores['majority_baseline']:.1%}.",
        *model.card.get("warnings", []),
        f"Saved {job.output}. Open it with: han app -c {shlex.quote(str(job.output))}",
    )
