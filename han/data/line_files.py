"""One review a line: plain, with fastText's labels, or as the paper's corpora are passed around."""

import re
from collections.abc import Callable, Iterator

from han.data.delimited import DELIMITERS
from han.data.header import named_header
from han.data.source import Source
from han.data.table import RawRow, Table

_TAG = re.compile(r"(?<!\S)__label__(\S+)(?: ,)?\s*")
_LONE_TAG = re.compile(r"(?<!\S)__label__[^\s,;|]+,?(?!\S)")  # not the first cell of a CSV's row
_DOUBLE_TABS = re.compile(r"[^\t]+\t\t[^\t]+\t\t\d+\t\t[^\t]+")


def read_plain(source: Source, header: int | None) -> Table:
    rows = _rows(source, lambda line: [line])
    return Table(["text"], rows, start=header or 0, header=header or 0)


def read_labelled(source: Source, head: str) -> Table | None:
    """None unless its first lines are in one of the two labelled formats."""
    lines = [line for line in head.split("\n", 50)[:50] if line.strip()]
    if lines and all(map(_DOUBLE_TABS.fullmatch, lines[:3])):
        rows = _rows(source, lambda line: line.split("\t\t", 3))
        return Table(["user", "product", "stars", "text"], rows)
    return Table(["text", "label"], _rows(source, _untagged)) if _is_fasttext(lines) else None


def _rows(source: Source, cells: Callable[[str], list[str]]) -> Callable[[], Iterator[RawRow]]:
    return lambda: (
        RawRow(f"line {number}", cells(line.rstrip("\r\n")) if line.strip() else [])
        for number, line in enumerate(source.lines(), start=1)
    )


def _is_fasttext(lines: list[str]) -> bool:
    """The first line is tagged, or half of them are and no header stands above."""
    if not (tagged := [at for at, line in enumerate(lines) if _LONE_TAG.search(line)]):
        return False
    above = ([line.split(each) for line in lines[: tagged[0]]] for each in DELIMITERS)
    headless = all(named_header(rows) is None for rows in above)
    return headless and (tagged[0] == 0 or 2 * len(tagged) >= len(lines))


def _untagged(line: str) -> list[str]:
    return [_TAG.sub("", line).strip(), " ".join(tag.rstrip(",") for tag in _TAG.findall(line))]
