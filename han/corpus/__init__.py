"""Users' files -> texts and labels. One reader serves the page and every command."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from han import labels
from han.corpus.columns import ColumnError, find_label, find_text
from han.corpus.formats import open_table
from han.corpus.table import SAMPLE_ROWS, Table
from han.display import counted, one_line
from han.errors import HanError

__all__ = ["ColumnError", "Corpus", "Row", "Skipped", "open_corpus", "open_table"]


class Row(NamedTuple):
    place: str  # "line 7", "row 7" or a file's name
    cells: list[str]  # one for each column, as in the file
    text: str
    label: str  # "" where there is none
    problem: str  # why the row is broken, or ""


@dataclass(frozen=True)
class Corpus:
    table: Table
    text_column: str
    label_column: str | None

    @property
    def path(self) -> Path:
        return self.table.path

    def describe(self) -> str:
        label = f'labels from "{self.label_column}"' if self.label_column else "no labels"
        notes = "".join(f" {note}" for note in self.table.notes)
        return one_line(f'{self.path.name}: text from "{self.text_column}", {label}.{notes}')

    def rows(self) -> Iterator[Row]:
        """Every row but the empty ones, read from the file as they are needed."""
        columns = self.table.columns
        text_at = columns.index(self.text_column)
        label_at = columns.index(self.label_column) if self.label_column else None
        needed = max(text_at, label_at or 0) + 1
        for place, cells, problem in self.table.records():
            extra = cells[len(columns) :]
            if any(map(str.strip, extra)) or (len(cells) < needed and not problem):
                problem = f"it has {counted(len(cells), 'cell')}, not {len(columns)}"
                cells[len(columns) - 1 :] = [self.table.delimiter.join(cells[len(columns) - 1 :])]
            cells = (cells + [""] * len(columns))[: len(columns)]
            if problem:
                yield Row(place, cells, "", "", f"Broken row at {place}: {problem}.")
            else:
                label = "" if label_at is None else labels.tidy(cells[label_at])
                yield Row(place, cells, self.table.unescape(cells[text_at]), label, "")


def open_corpus(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    need_labels: bool = False,
) -> Corpus:
    """Open a file or folder and choose its columns. `ColumnError` names the candidates."""
    table = open_table(path)
    records = list(islice(table.records(), SAMPLE_ROWS))
    if not records:
        raise HanError(f"{path.name} has no rows of reviews.")
    sample = {
        name: [
            cell.strip() for record in records for cell in record.cells[at : at + 1] if cell.strip()
        ]
        for at, name in enumerate(table.columns)
    }
    text = find_text(sample, path.name, text_column, label_column)
    try:
        label: str | None = find_label(sample, path.name, label_column, text)
    except ColumnError:
        if need_labels or label_column:
            raise
        label = None
    return Corpus(table, text, label)


class Skipped:
    """Counts the rows that could not be used, and remembers where the first few are."""

    _SHOWN = 5

    def __init__(self) -> None:
        self.count = 0
        self._first: list[str] = []

    def add(self, row: Row, reason: str) -> None:
        self.count += 1
        if len(self._first) < self._SHOWN:
            self._first.append(one_line(row.problem or f"At {row.place}: {reason}"))

    def lines(self) -> list[str]:
        more = self.count - len(self._first)
        return self._first + ([f"And {more:,} more."] if more else [])
