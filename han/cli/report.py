"""`han report`."""

import argparse
import json
from pathlib import Path

import han
from han.cli import file_options
from han.cli.output import say, show, with_progress
from han.errors import HanError

_DEFAULT = Path("report.html")


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", metavar="NAME", help="a name or a path")
    add("-o", "--output", type=Path, metavar="OUT", help=f"default: {_DEFAULT}; none with --json")
    add("--by", action="append", default=[], metavar="COLUMN", help="slice by it; repeatable")
    add("--json", action="store_true", help="print the report as JSON")


def run(options: argparse.Namespace) -> None:
    from han.atomic import check_writable, replacing
    from han.checkpoint import find

    output = options.output or (None if options.json else _DEFAULT)
    if output:
        check_writable(output, [options.file, find(options.checkpoint)[1]])
        if output.suffix.lower() not in ("", ".html", ".htm"):
            raise HanError(f"The report is HTML, so {output.name} should end in .html.")
    corpus = file_options.read(options).open(options.file)
    say(corpus.describe())

    from han.predictions import batch
    from han.report import data, document
    from han.report.contents import compile_report, slice_columns
    from han.themes.clauses import read_clauses
    from han.themes.findings import find_themes

    by = slice_columns(corpus, options.by)
    model = han.load(options.checkpoint)
    total = sum(1 for _ in corpus.rows())  # this also finds a broken file before any work
    rows = with_progress(corpus.rows(), "Reading", total)
    findings = find_themes(read_clauses(model, batch.chunks(rows)))
    report = compile_report(corpus, corpus.rows(), findings, by)
    say(*findings.problems.lines(model.name))
    if output:
        with replacing(output) as draft:
            draft.write_bytes(document.document(report).encode())
    if options.json:
        print(json.dumps(data.to_dict(report)))
    else:
        show(*data.lines(report))
    if output:
        say(f"Wrote {output}.")
