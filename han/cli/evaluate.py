"""`han evaluate`."""

import argparse
import json
from pathlib import Path

from han.atomic import check_writable
from han.cli import file_options, model_options
from han.cli.output import delimiter_for, say, show, table_file, with_progress
from han.data import open_table
from han.errors import HanError
from han.explain.methods import METHODS


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", action="append", metavar="NAME", help=model_options.HELP)
    add("--verbatim", action="store_true", help=model_options.VERBATIM)
    add("--json", action="store_true", help="an object, or a list of them for several checkpoints")
    add("--top", type=int, default=5, metavar="N", help="how many rows gained and lost to show (5)")
    add("--record", action="store_true", help="write the scores into the checkpoint's card")
    about = "--method, --human and --rows each imply --explanations."
    add = parser.add_argument_group("testing explanations", about).add_argument
    add("--explanations", action="store_true", help="score each method's heatmaps")
    add("--sample", type=int, default=1000, metavar="N", help="on the first N reviews (1000)")
    add("--method", action="append", choices=METHODS, help="only this one; repeatable")
    add("--human", type=Path, metavar="FILE", help='people\'s marks, with "text" and "marked"')
    add("--human-sample", type=int, metavar="N", help="only the first N marked reviews (all)")
    add("--rows", type=Path, metavar="OUT.csv", help="write a row for each review and method")


def run(options: argparse.Namespace) -> None:
    for name in ("sample", "human-sample", "top"):
        if (given := getattr(options, name.replace("-", "_"))) is not None and given < 1:
            raise HanError(f"--{name} must be at least 1, not {given}.")
    explained = options.explanations or options.method or options.human or options.rows
    if explained and options.verbatim:
        raise HanError("Explanations are tested on the reviews alone. Leave --verbatim out.")
    delimiter = delimiter_for(options.rows) if options.rows else ","
    reading = file_options.read(options)
    table = open_table(options.file, reading.encoding, reading.sheet, reading.header)
    # A file of people's marks says where they looked, and its labels may be of another task.
    only_marks = bool(explained) and "marked" in table.columns
    corpus = reading.choose(options.file, table, need_labels=not only_marks)
    say(corpus.describe())

    from han.evaluation import explanations, wording
    from han.evaluation.run import Request, evaluate_file

    models = [model_options.load(name) for name in options.checkpoint or [None]]
    if options.rows:
        inputs = [options.file, options.human, *(each.path for each in models if each.is_han)]
        check_writable(options.rows, filter(None, inputs))
    methods = options.method or list(METHODS) if explained else []
    samples = options.sample, options.human, options.human_sample
    request = Request(corpus, only_marks, methods, *samples, options.record, options.verbatim)
    done = evaluate_file(models, request, with_progress)
    if options.json:
        reports = [each.record.to_dict() for each in done]
        print(json.dumps(reports if len(reports) > 1 else reports[0], indent=1))
    else:
        show(*wording.lines(done, corpus, options.top))
    say(*wording.remarks(done))
    if options.rows:
        with table_file(options.rows) as file:
            reviews = [(each.record.checkpoint, each.reviews) for each in done]
            explanations.write_rows(file, reviews, delimiter)
        say(f"Wrote {options.rows}.")
