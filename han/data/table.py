"""What every format is read into: named columns, and rows of text that can be read again."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from han.data.notes import Note
from han.data.rows import Problem
from han.display import valid

MOST_COLUMNS = 50_000


class Formula(str):
    """A cell's formula, where the sheet stores no value for it."""


class RawRow(NamedTuple):
    """As the file has it: it may be a title, the header, blank or too short."""

    place: str
    cells: list[str]  # none in a blank row
    problem: Problem | None = None


@dataclass(frozen=True)
class Table:
    columns: list[str]
    raw_rows: Callable[[], Iterator[RawRow]]  # every row of the file, from its first
    notes: Sequence[Note] = ()  # what was assumed or passed over
    start: int = 0  # rows that hold a title or the header
    header: int | None = None  # its row; 0 for none, and None where the format names its columns
    delimiter: str | None = None
    escaped: bool = False  # as in the Yelp Review Full files, a line break is written \n
    encoding: str | None = None
    sheet: str | None = None
    sheets: Sequence[str] = ()

    def body(self) -> Iterator[tuple[int, RawRow]]:
        """The rows under the header that are not blank, with their numbers."""
        numbered = islice(enumerate(self.raw_rows(), start=1), self.start, None)
        return ((number, row) for number, row in numbered if row.cells or row.problem)


def cell(value: Any) -> str:
    """Any value as the text of a cell."""
    if value is None or value != value:  # NaN is how pandas writes "missing"
        return ""
    if isinstance(value, bool | list | dict):
        return valid(json.dumps(value, ensure_ascii=False, default=str))
    return value.decode(errors="replace") if isinstance(value, bytes) else valid(str(value))


def first_rows(raw_rows: Iterable[RawRow]) -> dict[int, list[str]]:
    """Enough of the first rows that are not blank to judge a file by, by their numbers."""
    rows = ((number, each.cells) for number, each in enumerate(raw_rows, start=1) if each.cells)
    return {number: [each.strip()[:2000] for each in cells] for number, cells in islice(rows, 300)}


def unique_names(header: Iterable[str]) -> list[str]:
    """A name for each column, numbering those that have none or share one."""
    names: dict[str, None] = {}
    for number, title in enumerate(header, start=1):
        name = title.strip() or f"column {number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)
