"""`han report`."""

import argparse
import json
import re
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from han.cli import file_options, model_options
from han.cli.output import check_ending, delimiter_for, say, show, with_progress
from han.data import Corpus, columns
from han.errors import HanError

if TYPE_CHECKING:
    from han.report.contents import Report, Request
    from han.report.themes.definitions import Definition


def add_options(parser: argparse.ArgumentParser) -> None:
    def repeated(flag: str, metavar: str, text: str) -> None:
        add(flag, action="append", default=[], metavar=metavar, help=f"{text}; repeatable")

    add = parser.add_argument
    add("-c", "--checkpoint", metavar="NAME", help=model_options.HELP)
    add("-o", "--output", type=Path, metavar="OUT", help="default: a new report.html")
    repeated("--by", "COLUMN", "slice by it")
    repeated("--only", "COLUMN=VALUE", "report on these rows alone")
    repeated("--theme", '"NAME=EXAMPLE"', "track a theme, given a sentence that says it")
    add("--saved-themes", type=Path, metavar="FILE", help="themes that the file page saved")
    add("--top", type=int, metavar="N", help="themes on each side; default: 15")
    add("--since", default="", metavar="YYYY-MM", help="compare from this month with before")
    add("--since-file", type=Path, metavar="EARLIER", help="compare with an earlier file")
    order = parser.add_mutually_exclusive_group().add_argument
    order("--day-first", action="store_true", default=None, help="03/04/2024 is in April")
    order("--month-first", action="store_false", default=None, dest="day_first", help="or in March")
    add("--rows", type=Path, metavar="OUT.csv", help="also write each review's themes and clauses")
    add("--encoder", metavar="FOLDER", help='a copy of the general encoder, or "off"')
    add("--json", action="store_true", help="print the report as JSON")


def run(options: argparse.Namespace) -> None:
    output = options.output or (None if options.json else _new_file())
    _check_outputs(options, output)
    corpus = file_options.read(options).open(options.file)
    earlier = options.since_file and file_options.read(options).open(options.since_file)
    say(*(each.describe() for each in (corpus, earlier) if each))
    report = _report(options, corpus, earlier)
    say(*report.findings.clauses.problems.lines(report.model.name))

    from han.atomic import replacing
    from han.report import data, document, rows_csv, wording

    if output:
        with replacing(output) as draft:
            draft.write_bytes(document.document(report).encode())
    if options.rows:
        with (
            replacing(options.rows) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            rows_csv.write_rows(file, report, delimiter_for(options.rows))
    if options.json:
        print(json.dumps(data.to_dict(report)))
    else:
        show(*wording.lines(report))
    say(*(f"Wrote {path}." for path in (output, options.rows) if path))


def _new_file() -> Path:
    """An earlier report is replaced only where -o names it."""
    names = chain(["report.html"], (f"report-{number}.html" for number in count(2)))
    return next(path for path in map(Path, names) if not path.exists())


def _check_outputs(options: argparse.Namespace, output: Path | None) -> None:
    from han.atomic import check_writable

    inputs = [options.file, *filter(None, [options.saved_themes, options.since_file])]
    inputs += model_options.files([options.checkpoint])
    if output:
        check_writable(output, inputs)
        check_ending(output, (".html", ".htm"))
    if options.rows:
        check_writable(options.rows, inputs)
        delimiter_for(options.rows)
        if output and output.resolve() == options.rows.resolve():
            raise HanError(f"-o and --rows both name {output}. Give each a file of its own.")


def _request(options: argparse.Namespace, corpus: Corpus) -> "Request":
    from han.report.columns import Only
    from han.report.contents import Request

    if options.top is not None and options.top < 1:
        raise HanError("--top must be 1 or more.")
    if options.since and not re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])", options.since):
        raise HanError(f'--since takes a month such as 2024-03, not "{options.since}".')
    if options.since and options.since_file:
        raise HanError("--since compares months, and --since-file two files. Give one of them.")
    only = []
    for typed in options.only:
        column, equals, value = typed.partition("=")
        if not equals:
            raise HanError(f'--only "{typed}" needs a column and a value, as in kind=Dresses.')
        only.append(Only(_column(corpus, column, "--only"), value))
    by = dict.fromkeys(_column(corpus, name, "--by") for name in options.by)
    return Request(_definitions(options), options.top, tuple(by), tuple(only), options.since)


def _column(corpus: Corpus, wanted: str, flag: str) -> str:
    name = columns.named(wanted, corpus.table.columns, corpus.path.name, flag)
    if name in corpus.text_columns:
        raise HanError(f'"{name}" holds the reviews themselves. Give {flag} another column.')
    return name


def _definitions(options: argparse.Namespace) -> tuple["Definition", ...]:
    from han.report.themes.definitions import MAX_BYTES, define, from_json, joined

    examples = dict[str, list[str]]()  # a name that is given twice has two
    for typed in options.theme:
        name, _, example = typed.partition("=")
        if not (name.strip() and example.strip()):
            raise HanError(
                f'--theme "{typed}" needs a name and an example, as in "late=It was late."'
            )
        examples.setdefault(name.strip(), []).append(example)
    saved: tuple[Definition, ...] = ()
    try:
        if path := options.saved_themes:
            with path.open("rb") as file:
                saved = from_json(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise HanError(f"Can't read {path}: {error.strerror}.") from error
    return joined(saved, [define(*each) for each in examples.items()])


def _report(options: argparse.Namespace, corpus: Corpus, earlier: Corpus | None) -> "Report":
    import torch
    from tqdm import tqdm

    from han.report.columns import read_columns, rows_of
    from han.report.contents import Report
    from han.report.themes.analysis import analyse
    from han.report.themes.clauses import read_clauses

    request, model = _request(options, corpus), model_options.load(options.checkpoint)
    say(*filter(None, [model.order_advice]))
    name, rows = earlier.path.name if earlier else "", partial(rows_of, corpus, earlier)
    found = read_columns(corpus, name, rows(), request.columns, options.day_first)
    found.check_dates(request.by, request.columns)
    found.select(request.only)  # a broken file or a wrong value is refused before the work
    clauses = read_clauses(model, with_progress(rows(), "Reading", len(found.numbers)))
    form, workers = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}", torch.get_num_threads()
    with tqdm(desc="Finding themes", total=1, bar_format=form, disable=None) as bar:
        analysis = analyse(clauses, options.encoder, workers, lambda at: bar.update(at - bar.n))
    return Report(analysis, found, request)
