"""`han audit`."""

import argparse
import json

import han
from han.cli import file_options
from han.cli.output import say, show
from han.errors import HanError


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-c", "--checkpoint", metavar="NAME", help="also find the phrases that it leans on")
    add("--json", action="store_true", help="print every finding as JSON")
    add("--top", type=int, default=15, metavar="N", help="how many of each list to show (15)")
    add("--encoder", metavar="FOLDER", help='a copy of the general encoder, or "off"')


def run(options: argparse.Namespace) -> None:
    if options.top < 1:
        raise HanError(f"--top must be at least 1, not {options.top}.")
    corpus = file_options.read(options).open(options.file, need_labels=True)
    say(corpus.describe())

    from tqdm import tqdm

    from han import encoder
    from han.evaluation.audit import audit, wording
    from han.evaluation.audit.findings import read_rows, wants_encoder

    model = han.load(options.checkpoint) if options.checkpoint else None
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
