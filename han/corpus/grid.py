"""Rows of cells, from a CSV or a sheet -> a table: finding the header, if there is one."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

from han.corpus.columns import is_known_name, is_text_name
from han.corpus.table import SAMPLE_ROWS, Record, Table, unique_names
from han.display import counted

_TITLE_ROWS = 20
_NUMBER = re.compile(r"[-+]?[\d.,]+")


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def named_header(rows: list[list[str]]) -> int | None:
    """The row near the top that names two or more columns, some of them as we would expect."""
    widths = Counter(map(len, rows))
    merits = {}
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        names = _filled(row)
        known = sum(map(is_known_name, names))
        sure = known > 1 or any(map(is_text_name, names)) or (known and at == 0)
        if sure and len(names) > 1 and _could_be_names(names):
            merits[at] = known, widths[len(row)]  # "Reviews, May 2026" loses to the real header
    return max(merits, key=merits.__getitem__, default=None)


def _could_be_names(cells: list[str]) -> bool:
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells)
    sentences = any(cell[-1] in ".!" and " " in cell and len(cell) > 12 for cell in cells)
    return 2 * numbers < len(cells) and max(map(len, cells)) <= 120 and not sentences


def _guessed_header(rows: list[list[str]]) -> int | None:
    """The first full row, if it reads as names and not as one more review."""
    width = Counter(len(_filled(row)) for row in rows).most_common(1)[0][0]
    if width == 1:
        top = (at for at, row in enumerate(rows[:_TITLE_ROWS]) if is_text_name(_filled(row)[0]))
        return next(top, 0 if is_known_name(_filled(rows[0])[0]) else None)
    at = next(at for at, row in enumerate(rows) if len(_filled(row)) > 1)
    row, below = rows[at], rows[at + 1 :]
    recurs = any(
        cell.strip() and cell.strip().casefold() == other.strip().casefold()
        for later in below
        if later != row
        for cell, other in zip(row, later, strict=False)
    )
    names = _filled(row)
    if recurs or any(map(_NUMBER.fullmatch, names)) or at >= _TITLE_ROWS:
        return None
    columns = [[later[i] for later in below if i < len(later)] for i in range(len(row))]
    over_numbers = any(cells and all(map(_NUMBER.fullmatch, cells)) for cells in columns)
    longest = 12 if over_numbers else 3  # words; a survey names its columns with questions
    short = all(len(name.split()) <= longest for name in names)
    finished = any(name[-1] in ".!" and len(name) > 4 for name in names)  # but "No." is a name
    return at if short and not finished else None


def table_of(
    path: Path, read: Callable[[], Iterator[Record]], notes: list[str], delimiter: str = ","
) -> Table:
    def filled() -> Iterator[Record]:
        return (record for record in read() if any(map(str.strip, record.cells)))

    rows = [record.cells for record in islice(filled(), SAMPLE_ROWS)]
    if not rows:
        return Table(path, [], filled)
    at = named_header(rows)
    at = _guessed_header(rows) if at is None else at
    if at is None:
        return _headerless(Table(path, [], filled, notes, delimiter), rows)

    header, skip = rows[at], at + 1
    while not header[-1].strip() and not any(
        _filled(row[len(header) - 1 :]) for row in rows[skip:]
    ):
        header = header[:-1]  # a delimiter at the end of every line

    def records() -> Iterator[Record]:  # files joined end to end repeat their header
        names = _filled(header)
        repeats = (lambda cells: _filled(cells) == names) if len(names) > 1 else (lambda _: False)
        return (each for each in islice(filled(), skip, None) if not repeats(each.cells))

    above = [f"Passed over {counted(at, 'line')} above the header."] if at else []
    return Table(path, unique_names(header), records, notes + above, delimiter)


def _headerless(table: Table, rows: list[list[str]]) -> Table:
    """Columns by number. With a number first in each row, it is a Yelp Review Full file."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    full = [row for row in rows if len(_filled(row)) > 1]
    benchmark = sum(row[0].isdigit() for row in full) > 0.8 * len(full)

    def is_title(row: list[str]) -> bool:
        return benchmark and _filled(row) == [row[0].strip()] and not _NUMBER.fullmatch(row[0])

    titles = len(list(takewhile(is_title, rows)))
    above = f"Passed over {counted(titles, 'line')} above the rows." if titles else ""
    return replace(
        table,
        columns=unique_names([""] * width),
        records=lambda: islice(table.records(), titles, None),
        notes=[*table.notes, f"It has no header. {above}".strip()],
        escaped=benchmark,
    )
