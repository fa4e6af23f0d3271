"""`han predict`."""

import argparse
import io
import sys
from contextlib import nullcontext
from pathlib import Path

from han.atomic import check_writable
from han.cli import file_options, model_options
from han.cli.output import delimiter_for, say, table_file, with_progress
from han.display import counted


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-c", "--checkpoint", metavar="NAME", help=model_options.HELP)
    parser.add_argument("--verbatim", action="store_true", help=model_options.VERBATIM)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="a .csv or .tsv; default: standard output"
    )


def run(options: argparse.Namespace) -> None:
    delimiter = delimiter_for(options.output) if options.output else ","
    if options.output:
        check_writable(options.output, [options.file, *model_options.files([options.checkpoint])])
    corpus = file_options.read(options).open(options.file)
    say(corpus.describe())

    from han.evaluation.results_csv import Style, write_predictions

    model = model_options.load(options.checkpoint)
    total = sum(1 for _ in corpus.rows())  # this also finds a broken file before any output
    if isinstance(sys.stdout, io.TextIOWrapper) and not options.output:
        sys.stdout.reconfigure(newline="")
    with table_file(options.output) if options.output else nullcontext(sys.stdout) as file:
        rows = with_progress(corpus.rows(), "Predicting", total)
        problems = write_predictions(
            file, model, corpus.table, rows, Style(delimiter), options.verbatim
        )
    predicted = counted(total - problems.skipped.count, "row")
    say(f"Predicted {predicted} with {model.name}.", *problems.lines(model.name))
