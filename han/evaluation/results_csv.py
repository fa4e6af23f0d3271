"""Predictions as CSV that a spreadsheet shows and never runs, for the command and the page."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import mode
from typing import IO, NamedTuple

from han.data import Problem, Row, Table
from han.display import visible
from han.evaluation import batch
from han.evaluation.word_statistics import top_words
from han.explain.classifier import Classifier

_NUMBER = re.compile(r"\s*[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?%?\s*")
_DECIMAL = re.compile(r"-?\d+([.,])(\d\d?|\d{4,})")  # not 1.200, which may be thousands
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff]*[-+=@＝＋－＠]")


def safe_cell(text: str) -> str:
    text = visible(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


class Style(NamedTuple):
    delimiter: str = ","
    decimal: str = "."
    keeps_row_numbers: bool = False  # by the file's title lines and blank rows, or by a column


def style_of(table: Table) -> Style:
    """For the spreadsheet that the file came from. Semicolons go with decimal commas."""
    delimiter = table.delimiter or ","
    cells = (cell for row in islice(table.raw_rows(), 300) for cell in row.cells)
    marks = [found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell))]
    usual = "," if delimiter == ";" else "."
    return Style(delimiter, "." if delimiter == "," else mode([*marks, usual]), True)


class Prediction(NamedTuple):
    probabilities: Sequence[float]
    top_words: str


class ResultsWriter:
    """The input's columns, then each checkpoint's, then the row's problem."""

    def __init__(
        self, file: IO[str], table: Table, models: Sequence[Classifier], style: Style
    ) -> None:
        self._csv = csv.writer(file, delimiter=style.delimiter)
        self._models, self._style = models, style
        self._numbered = style.keeps_row_numbers and not table.header
        ours = ["row"] if self._numbered else []
        for at, model in enumerate(models):
            shares = (f"probability_{label}" for label in model.labels)
            prefix = f"{model.name}_" if at else ""
            ours += [prefix + name for name in ("prediction", "confidence", *shares, "top_words")]
        ours.append("problem")

        self._last_row = table.header or table.start
        if style.keeps_row_numbers and table.header:
            for title in islice(table.raw_rows(), table.header - 1):
                self._write(title.cells)
        self._write([*renamed(table.columns, ours), *ours])

    def add(
        self, row: Row, predictions: Sequence[Prediction | None], problem: Problem | str | None
    ) -> None:
        cells = row.cells + [str(row.number)] * self._numbered
        for model, found in zip(self._models, predictions, strict=True):
            cells += self._cells(model.labels, found) if found else [""] * (len(model.labels) + 3)
        cells.append(str(problem or ""))
        for _ in range(self._last_row + 1, row.number) if self._style.keeps_row_numbers else ():
            self._write([""] * len(cells))
        self._write(cells)
        self._last_row = row.number

    def _cells(self, labels: Sequence[str], found: Prediction) -> list[str]:
        best = max(found.probabilities)
        shares = (
            f"{p:.6f}".replace(".", self._style.decimal) for p in (best, *found.probabilities)
        )
        return [labels[found.probabilities.index(best)], *shares, found.top_words]

    def _write(self, cells: Iterable[str]) -> None:
        self._csv.writerow(map(safe_cell, cells))


def renamed(columns: Sequence[str], ours: Sequence[str]) -> Iterable[str]:
    """A column that has one of our names becomes input_prediction, and so on."""
    taken = {*columns, *ours}
    for name in columns:
        if name in ours:
            while name in taken:
                name = f"input_{name}"
        yield name


def write_predictions(
    file: IO[str],
    model: Classifier,
    table: Table,
    rows: Iterable[Row],
    style: Style,
    verbatim: bool = False,
) -> batch.Problems:
    """Read and write a chunk at a time, so that a file of any size fits."""
    writer, problems = ResultsWriter(file, table, [model], style), batch.Problems()
    for chunk in batch.answers(model, rows, verbatim):
        for answer in chunk:
            problems.add(answer)
            row, result, problem = answer
            found = None
            if result:
                found = Prediction(list(result.probabilities.values()), top_words(result))
            writer.add(row, [found], problem)
    return problems
