"""An uploaded file, its held-out rows, and the corrections that the visitor has made to it."""

import csv
import io
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Self

from han import labels
from han.app.train import limits
from han.data import Corpus, Note, OptionError, Row, Skipped
from han.display import valid
from han.errors import HanError
from han.evaluation.audit import strike
from han.evaluation.audit.findings import unusable
from han.evaluation.results_csv import safe_cell
from han.evaluation.seen import fingerprint
from han.train.sources import check_learnable, held_out_rows

HELD_OUT = 0.2  # twice the command's share, because two models are compared on these rows


@dataclass(frozen=True)
class Corrections:
    labels: dict[int, str] = field(default_factory=dict)  # row -> its new label, or "" for none
    phrases: tuple[str, ...] = ()  # struck from every text

    def with_label(self, row: int, label: str | None) -> Self:
        """None gives the row its own label back."""
        changed = self.labels | {row: label}
        return replace(self, labels={at: new for at, new in changed.items() if new is not None})

    def with_phrase(self, phrase: str, struck: bool) -> Self:
        others = tuple(each for each in self.phrases if each != phrase)
        return replace(self, phrases=(*others, phrase) if struck else others)

    def without_phrases(self, text: str) -> str:
        return reduce(strike, self.phrases, text)


@dataclass(frozen=True)
class Dataset:
    """Rows count from 0. The held-out ones are chosen once, so every run is scored on the same."""

    name: str
    columns: tuple[str, ...]
    text_columns: tuple[str, ...]
    label_column: str
    rows: tuple[Row, ...]
    sizes: dict[str, int]  # label -> usable rows
    held_out: frozenset[int]
    skipped: tuple[str, ...]  # a line for each kind of row that can't be used

    def place(self, row: int) -> str:
        where = self.rows[row].place
        return where[:1].upper() + where[1:]

    def text(self, row: int, corrections: Corrections) -> str:
        return corrections.without_phrases(self.rows[row].text)

    def label(self, row: int, corrections: Corrections) -> str:
        return corrections.labels.get(row, self.rows[row].label)

    def corrected_csv(self, corrections: Corrections) -> bytes:
        """Every row and column. Excel needs the byte-order mark."""
        writer = csv.writer(file := io.StringIO(newline=""))
        writer.writerow(map(safe_cell, self.columns))
        for row in range(len(self.rows)):
            writer.writerow(map(safe_cell, self._corrected_cells(row, corrections)))
        return file.getvalue().encode("utf-8-sig")

    def _corrected_cells(self, row: int, corrections: Corrections) -> list[str]:
        cells = list(self.rows[row].cells)
        if row in corrections.labels:
            cells[self.columns.index(self.label_column)] = corrections.labels[row]
        if (text := self.text(row, corrections)) != self.rows[row].text:
            places = [self.columns.index(name) for name in self.text_columns]
            parts = [corrections.without_phrases(cells[at]) for at in places]
            if " ".join(parts).split() != text.split():  # a phrase ran from one into the next
                parts = [text] + [""] * (len(places) - 1)
            for at, part in zip(places, parts, strict=True):
                cells[at] = part
        return cells


def read_dataset(corpus: Corpus) -> Dataset:
    """Or a refusal of a file that is past the page's limits, or can't be learned from."""
    name, column = corpus.path.name, corpus.label_column
    if not column:
        raise OptionError(Note("Training needs labels.", "Choose their column", "--label-column"))
    rows, size = list[Row](), 0
    for row in corpus.rows():
        rows.append(row)
        size += sum(map(len, row.cells))
        if len(rows) > limits.MOST_ROWS or size > limits.MOST_MEGABYTES * 10**6:
            raise HanError(
                f"The page trains on up to {limits.MOST_ROWS:,} rows and {limits.MOST_MEGABYTES} "
                "MB. For more, use the command: han train FILE -o mine.safetensors"
            )
    skipped, usable = Skipped(), list[int]()
    spelling = {labels.key(each): each for each in labels.distinct(row.label for row in rows)}
    for at, row in enumerate(rows):
        if problem := row.problem or unusable(row):
            skipped.add(row, problem)
        else:
            usable.append(at)
        rows[at] = row._replace(label="" if problem else spelling[labels.key(row.label)])
    typed = [rows[at].label for at in usable]
    check_learnable(typed, name, column, limits.FEWEST_ROWS)
    if len(set(typed)) > limits.MOST_LABELS:
        cause = (
            f'"{column}" has {len(set(typed)):,} labels, and the page takes {limits.MOST_LABELS}.'
        )
        raise OptionError(Note(cause, "Choose another column", "--label-column"))
    return Dataset(
        name,
        tuple(corpus.table.columns),
        corpus.text_columns,
        column,
        tuple(Row(x.place, [*map(valid, x.cells)], valid(x.text), x.label) for x in rows),
        {label: typed.count(label) for label in labels.distinct(typed)},
        _held_out({at: rows[at] for at in usable}),
        tuple(skipped.lines()),
    )


def _held_out(rows: dict[int, Row]) -> frozenset[int]:
    """Copies of one text stay on one side, or the score would reward remembering it."""
    marks = {at: fingerprint(row.text) for at, row in rows.items()}
    distinct = {marks[at]: row.label for at, row in rows.items()}
    held = dict(zip(distinct, held_out_rows(list(distinct.values()), HELD_OUT, 0), strict=True))
    if not any(held.values()):
        raise HanError("Each label has only one text, so none can be held out. Add other texts.")
    return frozenset(at for at in rows if held[marks[at]])
