"""`han audit`."""

import argparse
import csv
import json
from pathlib import Path

from han.atomic import check_writable
from han.cli import file_options, model_options
from han.cli.output import delimiter_for, say, show, table_file
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", metavar="NAME", help="also find the phrases that it leans on")
    add("--json", action="store_true", help="print every finding as JSON")
    add("-o", "--output", type=Path, metavar="OUT.csv", help="write the doubtful rows, whole")
    add("--top", type=int, default=15, metavar="N", help="how many of each list to show (15)")
    add("--encoder", metavar="FOLDER", help='a copy of the general encoder, or "off"')


def run(options: argparse.Namespace) -> None:
    if options.top < 1:
        raise HanError(f"--top must be at least 1, not {options.top}.")
    delimiter = delimiter_for(options.output) if options.output else ","
    if options.output:
        check_writable(options.output, [options.file])
    corpus = file_options.read(options).open(options.file, need_labels=True)
    say(corpus.describe())

    from tqdm import tqdm

    from han import encoder
    from han.evaluation.audit import audit, wording
    from han.evaluation.audit.findings import read_rows, wants_encoder
    from han.evaluation.results_csv import safe_cell

    model = model_options.load(options.checkpoint) if options.checkpoint else None
    rows, skipped = read_rows(corpus)
    say(*skipped.lines())
    texts, labels = [row.text for row in rows], [row.label for row in rows]
    try:
        general = encoder.load(options.encoder) if wants_encoder(texts) else None
    except encoder.EncoderUnavailableError as error:
        general = None
        say(f"{error} Labels are judged by the file's own words alone, which finds fewer mistakes.")
    form = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(desc="Auditing", total=1, bar_format=form, disable=None) as bar:
        found = audit(
            texts, labels, model, encoder=general, progress=lambda at: bar.update(at - bar.n)
        )
    if options.json:
        print(json.dumps(found.to_dict()))
    else:
        show(*wording.lines(found, rows, options.top))
    if options.output:
        with table_file(options.output) as file:
            writer = csv.writer(file, delimiter=delimiter)
            shares = "probability", "suggested_probability"
            writer.writerow(["row", "where", "label", "suggested", *shares, "text"])
            for each in found.suspects:
                sure = (f"{getattr(each, share):.3f}" for share in shares)
                row = rows[each.row]
                cells = str(each.row), row.place, each.label, each.suggested, *sure, row.text
                writer.writerow(map(safe_cell, cells))
        say(f"Wrote {options.output}.")
