"""`han evaluate`."""

import argparse
import json
from itertools import islice
from pathlib import Path
from typing import Any

import han
from han.cli import file_options
from han.cli.output import say, show, with_progress
from han.corpus import open_table
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", action="append", metavar="NAME", help="a name or a path; repeatable")
    add("--json", action="store_true", help="an object, or a list of them for several checkpoints")
    add("--explanations", action="store_true", help="also test what attention shows")
    add("--sample", type=int, default=1000, metavar="N", help="on the first N reviews (1000)")
    add("--human", type=Path, metavar="FILE", help='people\'s marks, with "text" and "marked"')
    add("--record", action="store_true", help="write the scores into the checkpoint's card")


def run(options: argparse.Namespace) -> None:
    if options.sample < 1:
        raise HanError(f"--sample must be at least 1, not {options.sample}.")
    reading = file_options.read(options)
    table = open_table(options.file, reading.encoding, reading.sheet, reading.header)
    # A file of people's marks says where they looked, and its labels may be of another task.
    only_marks = options.explanations and "marked" in table.columns
    corpus = reading.choose(options.file, table, need_labels=not only_marks)
    say(corpus.describe())

    from han.evaluation import run as evaluation
    from han.evaluation import wording
    from han.evaluation.faithfulness import read_marks
    from han.predictions import batch

    marks_file = options.file if only_marks else options.human
    marks = read_marks(marks_file) if marks_file else []
    models = [han.load(name) for name in options.checkpoint or [None]]
    total = 0 if only_marks else evaluation.check_labels(models, corpus)
    reports = []
    for model in models:
        report, problems = dict[str, Any](), batch.Problems()
        if not only_marks:
            rows = with_progress(corpus.rows(), model.name, total)
            report = evaluation.scores(model, rows, problems)
            say(*problems.lines(model.name))
        if options.explanations or marks:
            sample = islice(corpus.rows(), options.sample)
            report["explanations"] = evaluation.explanations(model, sample, marks, with_progress)
        if options.record:
            evaluation.record(model, report)
        reports.append({"checkpoint": model.name} | report)
    if options.json:
        print(json.dumps(reports if len(reports) > 1 else reports[0], indent=1))
    else:
        show("\n\n".join("\n".join(wording.lines(report)) for report in reports))
