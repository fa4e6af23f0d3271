"""`han evaluate`."""

import argparse
import json
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import han
from han.cli.output import aligned, say, show, with_progress
from han.display import counted
from han.errors import HanError

if TYPE_CHECKING:
    from han.corpus import Corpus

Marked = list[tuple[str, list[list[int]]]]


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", action="append", metavar="NAME", help="a name or a path; repeatable")
    add("--json", action="store_true", help="an object, or a list of them for several checkpoints")
    add("--explanations", action="store_true", help="also score attention, effects and chance")
    add("--sample", type=int, default=1000, metavar="N", help="on the first N reviews (1000)")
    add("--human", type=Path, metavar="FILE", help='people\'s marks, with "text" and "marked"')
    add("--record", action="store_true", help="write the scores into the checkpoint's card")


def run(options: argparse.Namespace) -> None:
    from han.corpus import open_corpus, open_table

    if options.sample < 1:
        raise HanError(f"--sample must be at least 1, not {options.sample}.")
    # A file of people's marks says where they looked, and its labels may be of another task.
    only_marks = options.explanations and "marked" in open_table(options.file).columns
    marks_file = options.file if only_marks else options.human
    marked = _read_marks(marks_file) if marks_file else None
    corpus = open_corpus(options.file, options.text_column, options.label_column, not only_marks)
    say(corpus.describe())

    from han.analysis import batch

    models = [han.load(name) for name in options.checkpoint or [None]]
    total = None if only_marks else batch.check_labels(models, corpus)
    reports = []
    for model in models:
        report = {} if total is None else _accuracy(model, corpus, total)
        if options.explanations or marked:
            report["explanations"] = _explanations(model, corpus, options.sample, marked)
        if options.record:
            _record(model.path, report)
        reports.append({"checkpoint": model.name} | report)
    if options.json:
        print(json.dumps(reports if len(reports) > 1 else reports[0], indent=1))
    else:
        show("\n\n".join("\n".join(_lines(report)) for report in reports))


def _accuracy(model: "han.Classifier", corpus: "Corpus", total: int) -> dict[str, Any]:
    from han.analysis import batch
    from han.corpus import Skipped

    skipped = Skipped()
    scores = batch.evaluate(model, with_progress(corpus.rows(), model.name, total), skipped)
    if skipped.count:
        say(f"Skipped {counted(skipped.count, 'row')}:", *skipped.lines())
    return scores


def _explanations(
    model: "han.Classifier", corpus: "Corpus", sample: int, marked: Marked | None
) -> dict[str, Any]:
    from han.analysis import truth

    texts = [row.text for row in islice(corpus.rows(), sample)]
    scores = {"faithfulness": truth.faithfulness(model, with_progress(texts, "Faithfulness"))}
    if marked:
        scores["plausibility"] = truth.plausibility(model, with_progress(marked, "Plausibility"))
    return scores


def _read_marks(path: Path) -> Marked:
    from han.corpus import open_corpus

    corpus = open_corpus(path)
    try:
        at = corpus.table.columns.index("marked")
        return [
            (row.text, [list(map(int, one)) for one in json.loads(row.cells[at])])
            for row in corpus.rows()
        ]
    except (TypeError, ValueError) as error:
        raise HanError(
            f'{path.name} needs a column "marked": for each annotator, a list of 0s and 1s.'
        ) from error


def _record(path: Path, report: dict[str, Any]) -> None:
    from han import checkpoint

    stored, scores = checkpoint.read(path), dict(report)
    if "explanations" in scores:
        stored.card["explanations"] = scores.pop("explanations")
    if scores:
        stored.card["test"] = scores
    checkpoint.save(stored, path)


def _lines(report: dict[str, Any]) -> list[str]:
    from han.analysis.metrics import accuracy_in_words
    from han.render.card import explanation_table

    lines = [f"{report['checkpoint']}:"]
    if "accuracy" in report:
        pairs = zip(report["labels"], report["confusion"], strict=True)
        matrix = [[label, *map(str, row)] for label, row in pairs]
        lines = [
            f"{report['checkpoint']}: accuracy {accuracy_in_words(report)} "
            f"on {counted(report['count'], 'review')}",
            f"Macro F1 {report['macro_f1']:.3f}, calibration error "
            f"{report['calibration_error']:.3f}, "
            f"majority baseline {report['majority_baseline']:.1%}",
            "",
            *aligned([["true \\ predicted", *report["labels"]], *matrix]),
        ]
    if table := explanation_table(report):
        lines += ["", *aligned(table)]
    return lines
