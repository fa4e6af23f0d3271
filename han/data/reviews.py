"""A table and the choices of how to read it -> rows of text and label."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from pathlib import Path

from han import labels
from han.data import columns
from han.data.formats import open_table
from han.data.notes import ColumnError, Note
from han.data.rows import Problem, Reason, Row
from han.data.table import Formula, RawRow, Table
from han.display import counted, one_line
from han.errors import HanError

_SAMPLE_ROWS, _SAMPLE_VALUES, _MOST_SAMPLED = 300, 20, 200_000
_END = 0, RawRow("", [])
_SENTENCE_MARK = "<sssss>"  # in the paper's corpora, as Tang et al. share them
_NON_ANSWER = re.compile(
    r"(?i)[-–—_./?\s]+|[\s\[(<#-]*(n[./\s]*a|nan|null|nil|none|nothing( to (add|say))?"
    r"|not applicable|no (further |other |additional )?(comments?|answer|response|review|feedback)"
    r"|no (positives?|negatives?|cons|pros)"
    r"|(?<=[\[(<])(deleted|removed|blank|empty))[\s\])>.!-]*"
)
_TOTAL = re.compile(
    r"(?i)\s*((grand |sub-?)?totals?|sum|count|(?P<mean>(overall )?(average|avg|mean)))"
    r"( ratings?| stars| scores?| reviews)?\W*"
)


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is left out is found in the file."""

    text_columns: tuple[str, ...] = ()  # joined with a line break
    label_column: str | None = None  # "" for no labels
    label_map: labels.LabelMap = ()
    encoding: str | None = None
    sheet: str | None = None
    header: int | None = None  # its row, from 1; 0 for no header

    def open(self, path: Path, need_labels: bool = False) -> "Corpus":
        """Open a file or folder. `ColumnError` names the candidates for a column."""
        table = open_table(path, self.encoding, self.sheet, self.header)
        return self.choose(path, table, need_labels)

    def choose(self, path: Path, table: Table, need_labels: bool = False) -> "Corpus":
        """Settle the columns of a table that is open already."""
        file, names, notes = path.name, table.columns, list(table.notes)
        sample = _sample(table, file)
        label = self.label_column and columns.named(
            self.label_column, names, file, "--label-column"
        )
        texts = [columns.named(name, names, file, "--text-column") for name in self.text_columns]
        texts = texts or columns.sides(sample, label)
        texts = texts or [columns.only(columns.text_candidates(sample, label), names, file, "text")]
        if label in texts:
            raise ColumnError(Note(f'"{label}" can\'t be both the text and the label.'))
        if any(_SENTENCE_MARK in value for name in texts for value in sample[name]):
            notes.append(Note(f"Read {_SENTENCE_MARK} as the end of a sentence."))
        label_map = self.label_map
        if label is None:
            if table.header:
                sample.pop("column 1", None)  # with no name in the header, it is pandas' index
            needed = need_labels or bool(self.label_map)
            found = columns.label_candidates(sample, texts, needed)
            if needed or len(found) == 1:
                label = columns.only(found, names, file, "label")
                if not label_map and (label_map := columns.verdict_map(sample, label)):
                    notes.insert(0, Note(f'Read "{label_map[0][0]}" as positive.'))
            elif found:
                doubt = f"Labels could be in {labels.listing(found)}."
                notes.insert(0, Note(doubt, "Choose", "--label-column"))
        table = replace(table, notes=notes)
        settled = tuple(texts), label or "", label_map, table.encoding, table.sheet
        return Corpus(path, table, ReadOptions(*settled, table.header))


def _sample(table: Table, file: str) -> columns.Sample:
    """The values of the first rows, and of later ones for a column that starts out blank."""
    values: list[list[str]] = [[] for _ in table.columns]
    rows = (row.cells for _, row in table.body() if row.cells)
    wanting, count = list(range(len(values))), 0
    for count, cells in enumerate(islice(rows, _MOST_SAMPLED), start=1):
        for at in wanting:
            value = cells[at][:2000].strip() if at < len(cells) else ""
            if value and not (values[at] and _is_non_answer(value)):  # they would hide the answers
                values[at].append(value)
        if count % _SAMPLE_ROWS == 0:
            wanting = [at for at in wanting if len(values[at]) < _SAMPLE_VALUES]
            if not wanting:
                break
    if not count:
        raise HanError(f"{file} has no rows of reviews.")
    return dict(zip(table.columns, values, strict=True))


@dataclass(frozen=True)
class Corpus:
    path: Path
    table: Table
    options: ReadOptions  # with every choice settled

    @property
    def text_columns(self) -> tuple[str, ...]:
        return self.options.text_columns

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
        as_label = labels.mapper(self.options.label_map)
        halves = False  # whether ratings such as 3.5 have come up
        for (number, (place, cells, problem)), (later, _) in pairwise(chain(table.body(), [_END])):
            if len(cells) != width:
                if "".join(cells[width:]).strip() or (len(cells) < needed and not problem):
                    problem = Problem(Reason.CELL_COUNT, (counted(len(cells), "cell"), width))
                    cells[width - 1 :] = [(table.delimiter or ",").join(cells[width - 1 :])]
                cells = cells[:width] + [""] * (width - len(cells))
            parts = [cells[at] for at in text_at]
            answers = [each for each in parts if each.strip() and not _is_non_answer(each)]
            text = "\n".join(answers)
            typed = "" if label_at is None else cells[label_at]
            label = "" if isinstance(typed, Formula) else as_label(typed)
            if table.header is not None and _is_total(cells, text, typed, halves, not later):
                problem = Problem(Reason.TOTALS)
            elif Formula in map(type, parts):
                problem = Problem(Reason.FORMULA)
            elif not (problem or answers) and "".join(parts).strip():
                problem = Problem(Reason.NON_ANSWER)
            halves = halves or typed.endswith((".5", ",5"))
            if problem:
                text = label = ""
            elif table.escaped:
                text = text.replace("\\n", "\n").replace('\\"', '"')
            if _SENTENCE_MARK in text:
                text = "\n".join(filter(None, map(str.strip, text.split(_SENTENCE_MARK))))
            yield Row(place, cells, text, label, problem, number)


def open_corpus(
    path: Path,
    text_column: str | None = None,
    label_column: str | None = None,
    need_labels: bool = False,
) -> Corpus:
    options = ReadOptions((text_column,) if text_column else (), label_column or None)
    return options.open(path, need_labels)


def _is_non_answer(text: str) -> bool:
    return len(text) < 40 and bool(_NON_ANSWER.fullmatch(text))


def _is_total(cells: list[str], text: str, label: str, halves: bool, last: bool) -> bool:
    """One word such as "Total" among numbers. "Average" beside a rating is a review."""
    words = [cell for cell in cells if cell.strip()[:1].isalpha()] if len(text) < 30 else []
    if not (len(words) == 1 < len(cells) and (word := _TOTAL.fullmatch(words[0]))):
        return False
    if word["mean"] and words == [text]:
        fraction = re.fullmatch(r"\d+[.,](\d+)", labels.tidy(label))
        if not fraction:
            return last and not cells[0].strip()  # the id that a review would have
        return fraction[1] != "5" or (last and not halves)
    return words != [label] or not text
