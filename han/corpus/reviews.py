"""A table and the choices of how to read it -> rows of text and label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, pairwise
from pathlib import Path

from han import labels
from han.corpus import columns
from han.corpus.formats import open_table
from han.corpus.notes import ColumnError, Note
from han.corpus.rows import Problem, Reason, Row
from han.corpus.table import Formula, RawRow, Table, first_rows
from han.display import counted, one_line
from han.errors import HanError

_TOTAL = re.compile(
    r"(?i)\s*((grand |sub-?)?totals?|sum|count|(?P<mean>(overall )?(average|avg|mean)))"
    r"( ratings?| stars| scores?| reviews)?\W*"
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is left out is found in the file."""

    text_columns: tuple[str, ...] = ()  # joined with a line break
    label_column: str | None = None  # "" for no labels
    label_map: tuple[tuple[str, str], ...] = ()  # the file's label, and what it becomes
    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None  # its row, from 1; 0 for no header

    def open(self, path: Path, need_labels: bool = False) -> "Corpus":
        """Open a file or folder. `ColumnError` names the candidates for a column."""
        table = open_table(path, self.encoding, self.sheet, self.header)
        return self.choose(path, table, need_labels)

    def choose(self, path: Path, table: Table, need_labels: bool = False) -> "Corpus":
        """Settle the columns of a table that is open already."""
        file, rows = path.name, first_rows(islice(table.raw_rows(), table.start, None)).values()
        if not rows:
            raise HanError(f"{file} has no rows of reviews.")
        sample = {
            name: [row[at].strip() for row in rows if at < len(row) and row[at].strip()]
            for at, name in enumerate(table.columns)
        }
        label = self.label_column and columns.named(
            self.label_column, sample, file, "--label-column"
        )
        texts = [columns.named(name, sample, file, "--text-column") for name in self.text_columns]
        rest = {name: values for name, values in sample.items() if name not in (label, *texts)}
        texts = texts or [columns.only(columns.text_candidates(rest), sample, file, "text")]
        if label in texts:
            raise ColumnError(Note(f'"{label}" can\'t be both the text and the label.'))
        if label is None:
            rest.pop(texts[0], None)
            needed = need_labels or bool(self.label_map)
            found = columns.label_candidates(rest, texts[-1], needed)
            if needed or len(found) == 1:
                label = columns.only(found, sample, file, "label")
            elif found:
                ask = Note(
                    f"Labels could be in {labels.listing(found)}.", "Choose", "--label-column"
                )
                table = replace(table, notes=[ask, *table.notes])
        settled = tuple(texts), label or "", self.label_map, table.encoding, table.sheet
        return Corpus(path, table, ReadOptions(*settled, table.header))


@dataclass(frozen=True)
class Corpus:
    path: Path
    table: Table
    options: ReadOptions  # with every choice settled

    @property
    def text_columns(self) -> tuple[str, ...]:
        return self.options.text_columns

    @property
    def text_column(self) -> str:
        return self.text_columns[0]

    @property
    def label_column(self) -> str | None:
        return self.options.label_column or None

    def choices(self) -> str:
        text = " and ".join(f'"{name}"' for name in self.text_columns)
        label = f'labels from "{self.label_column}"' if self.label_column else "no labels"
        return f"text from {text}, {label}"

    def describe(self) -> str:
        return one_line(
            f"{self.path.name}: {self.choices()}. {' '.join(map(str, self.table.notes))}"
        )

    def rows(self) -> Iterator[Row]:
        """Every row but the blank ones, read from the file as they are needed."""
        table, width = self.table, len(self.table.columns)
        text_at = [table.columns.index(name) for name in self.text_columns]
        label_at = table.columns.index(self.label_column) if self.label_column else None
        needed = max(*text_at, label_at or 0) + 1 if table.delimiter else 0
        mapped = {labels.key(theirs): ours for theirs, ours in self.options.label_map}

        @lru_cache(1000)
        def as_label(cell: str) -> str:
            return labels.tidy(mapped.get(labels.key(cell), "" if labels.missing(cell) else cell))

        records = islice(enumerate(table.raw_rows(), start=1), table.start, None)
        filled = (each for each in records if each[1].cells or each[1].problem)
        ahead = pairwise(chain(filled, [(0, RawRow("", []))]))
        prose = False
        for (number, (place, cells, problem)), (later, _) in ahead:
            if len(cells) != width:
                if "".join(cells[width:]).strip() or (len(cells) < needed and not problem):
                    problem = Problem(Reason.CELL_COUNT, (counted(len(cells), "cell"), width))
                    cells[width - 1 :] = [(table.delimiter or ",").join(cells[width - 1 :])]
                cells = cells[:width] + [""] * (width - len(cells))
            parts = [cells[at] for at in text_at]
            text = "\n".join(filter(str.strip, parts)) if parts[1:] else parts[0]
            typed = "" if label_at is None else cells[label_at]
            label = "" if isinstance(typed, Formula) else as_label(typed)
            if Formula in map(type, parts):
                problem = Problem(Reason.FORMULA)
            prose = prose or len(text) > 15
            if (
                table.header is not None
                and len(text) < 30
                and _is_total(cells, text, typed, prose and not later)
            ):
                problem = Problem(Reason.TOTALS)
            if problem:
                text = label = ""
            elif table.escaped:
                text = text.replace("\\n", "\n").replace('\\"', '"')
            yield Row(place, cells, text, label, problem, number)


def open_corpus(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    need_labels: bool = False,
) -> Corpus:
    options = ReadOptions((text_column,) if text_column else (), label_column or None)
    return options.open(path, need_labels)


def _is_total(cells: list[str], text: str, label: str, ends_prose: bool) -> bool:
    """One word such as "Total" among numbers. "Average" and a whole rating could be a review."""
    words = [cell for cell in cells if cell.strip()[:1].isalpha()]
    if not (len(words) == 1 < len(cells) and (word := _TOTAL.fullmatch(words[0]))):
        return False
    if word["mean"] and words == [text]:
        return ends_prose or bool(re.search(r"\d[.,]\d\d", labels.tidy(label)))
    return words != [label] or not text.strip()
