"""FILE, and the options on how to read it, for every command that takes one."""

import argparse
from pathlib import Path

from han import labels
from han.data import ReadOptions


def add_options(parser: argparse.ArgumentParser) -> None:
    formats = "CSV, TSV, JSON, a workbook, Parquet, text, a folder or a zip"
    parser.add_argument("file", type=Path, metavar="FILE", help=formats)
    add = parser.add_argument_group("reading FILE", "What is not given is found.").add_argument
    add("--text-column", action="append", metavar="NAME", help="repeat it to join columns")
    add("--label-column", metavar="NAME", help="by name, or by number from 1")
    add("--label-map", default="", metavar="MAP", help="such as 0=negative,1=positive")
    add("--encoding", metavar="NAME", help="such as utf-8, cp1252 or gb18030")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--header", type=int, metavar="ROW", help="the header's row, from 1; 0 for none")


def read(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        text_columns=tuple(filter(None, options.text_column or ())),
        label_column=options.label_column or None,
        label_map=labels.read_map(options.label_map),
        encoding=options.encoding,
        sheet=options.sheet,
        header=options.header,
    )
