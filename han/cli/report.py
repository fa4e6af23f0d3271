"""`han report`."""

import argparse
import json
import re
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

import han
from han.cli import file_options
from han.cli.output import check_ending, delimiter_for, say, show, with_progress
from han.errors import HanError

if TYPE_CHECKING:
    from han.data import Corpus
    from han.report.contents import Report, Request
    from han.report.themes.analysis import Analysis
    from han.report.themes.clauses import Clauses


def add_options(parser: argparse.ArgumentParser) -> None:
    def repeated(flag: str, metavar: str, text: str) -> None:
        add(flag, action="append", default=[], metavar=metavar, help=f"{text}; repeatable")

    add = parser.add_argument
    add("-c", "--checkpoint", metavar="NAME", help="a name or a path")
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
    report = _report(options, corpus, earlier, _request(options, corpus))
    say(*report.findings.clauses.problems.lines(report.findings.model.name))

    from han.atomic import replacing
    from han.report import data, document, rows_csv

    if output:
        with replacing(output) as draft:
            draft.write_bytes(document.document(report).encode())
    if options.rows:
        with (
            replacing(options.rows) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            rows_csv.write_rows(file, report, corpus.rows(), delimiter_for(options.rows))
    if options.json:
        print(json.dumps(data.to_dict(report)))
    else:
        show(*data.lines(report))
    say(*(f"Wrote {path}." for path in (output, options.rows) if path))


def _new_file() -> Path:
    """An earlier report is replaced only where -o names it."""
    names = chain(["report.html"], (f"report-{number}.html" for number in count(2)))
    return next(path for path in map(Path, names) if not path.exists())


def _check_outputs(options: argparse.Namespace, output: Path | None) -> None:
    from han.atomic import check_writable
    from han.models.checkpoint import find

    inputs = [
        options.file,
        find(options.checkpoint)[1],
        *filter(None, [options.saved_themes, options.since_file]),
    ]
    if output:
        check_writable(output, inputs)
        check_ending(output, (".html", ".htm"))
    if options.rows:
        check_writable(options.rows, inputs)
        delimiter_for(options.rows)
        if output and output.resolve() == options.rows.resolve():
            raise HanError(f"-o and --rows both name {output}. Give each a file of its own.")


def _request(options: argparse.Namespace, corpus: "Corpus") -> "Request":
    from han.report.columns import Only, named_column
    from han.report.contents import Request
    from han.report.themes import definitions
    from han.report.themes.choices import Choices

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
        only.append(Only(named_column(corpus, column, "--only"), value))
    saved = definitions.read(options.saved_themes) if options.saved_themes else ()
    themes = definitions.joined(saved, definitions.from_options(options.theme))
    by = dict.fromkeys(named_column(corpus, name, "--by") for name in options.by)
    return Request(Choices(options.top, themes), tuple(by), tuple(only), options.since)


def _report(
    options: argparse.Namespace, corpus: "Corpus", earlier: "Corpus | None", request: "Request"
) -> "Report":
    from han.report.columns import read_columns
    from han.report.contents import compile_report, rows_of_both
    from han.report.themes.clauses import read_clauses

    model = han.load(options.checkpoint)
    columns = read_columns(corpus, corpus.rows(), request.columns, options.day_first)
    columns.check_dates(request.by, request.columns)
    if earlier:
        columns = columns.since(read_columns(earlier, earlier.rows(), request.columns))
    columns.select(request.only)  # a broken file or a wrong value is refused before the work
    rows = with_progress(rows_of_both(corpus, earlier), "Reading", len(columns.numbers))
    analysis = _analyse(read_clauses(model, rows), options.encoder)
    return compile_report(analysis, columns, request)


def _analyse(clauses: "Clauses", encoder_folder: str | None) -> "Analysis":
    import torch
    from tqdm import tqdm

    from han.report.themes.analysis import analyse

    form, workers = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}", torch.get_num_threads()
    with tqdm(desc="Finding themes", total=1, bar_format=form, disable=None) as bar:
        return analyse(clauses, encoder_folder, workers, lambda share: bar.update(share - bar.n))
