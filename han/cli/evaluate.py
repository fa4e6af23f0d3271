"""`han evaluate`."""

import argparse
import json
from itertools import islice
from pathlib import Path
from typing import Any

import han
from han.cli import file_options
from han.cli.output import say, show, with_progress
from han.corpus import Skipped, open_table
from han.display import counted
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", action="append", metavar="NAME", help="a name or a path; repeatable")
    add("--json", action="store_true", help="an object, or a list of them for several checkpoints")
    add("--explanations", action="store_true", help="also score attention, effects and chance")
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

    from han.analysis import batch, card
    from han.analysis.faithfulness import faithfulness, plausibility, read_marks

    marks_file = options.file if only_marks else options.human
    marked = read_marks(marks_file) if marks_file else None
    models = [han.load(name) for name in options.checkpoint or [None]]
    total = None if only_marks else batch.check_labels(models, corpus)
    reports = []
    for model in models:
        report, skipped = dict[str, Any](), Skipped()
        if total is not None:
            report = batch.evaluate(model, with_progress(corpus.rows(), model.name, total), skipped)
        if skipped.count:
            say(f"Skipped {counted(skipped.count, 'row')}:", *skipped.lines())
        if options.explanations or marked:
            texts = [row.text for row in islice(corpus.rows(), options.sample)]
            scores = {"faithfulness": faithfulness(model, with_progress(texts, "Faithfulness"))}
            if marked:
                scores["plausibility"] = plausibility(model, with_progress(marked, "Plausibility"))
            report["explanations"] = scores
        if options.record:
            card.record(model.path, report)
        reports.append({"checkpoint": model.name} | report)
    if options.json:
        print(json.dumps(reports if len(reports) > 1 else reports[0], indent=1))
    else:
        show("\n\n".join("\n".join(card.evaluation_lines(report)) for report in reports))
