"""Predictions as CSV that a spreadsheet shows and never runs."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO

from han.classifier import Classifier
from han.corpus import Row
from han.display import visible
from han.predictions import batch
from han.predictions.word_statistics import top_words

_NUMBER = re.compile(r"\s*[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?%?\s*")
_FORMULA = re.compile(r"[\t\r]|[\s\ufeff]*[-+=@＝＋－＠]")


def safe_cell(text: str) -> str:
    text = visible(text)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def answer_columns(labels: Sequence[str], prefix: str = "") -> list[str]:
    names = ["prediction", "confidence", *(f"probability_{label}" for label in labels), "top_words"]
    return [prefix + name for name in names]


def answer_cells(labels: Sequence[str], probabilities: Sequence[float], top: str) -> list[str]:
    """Blank where there are no probabilities."""
    if not probabilities:
        return [""] * len(answer_columns(labels))
    best = max(probabilities)
    return [labels[probabilities.index(best)], *(f"{p:.6f}" for p in (best, *probabilities)), top]


class Sheet:
    """The input's columns, then the answers', then the reason for a row that has none."""

    def __init__(self, file: IO[str], columns: Sequence[str], answers: Sequence[str]) -> None:
        self._writer = csv.writer(file)
        ours, theirs = [*answers, "problem"], list[str]()
        for name in columns:
            renamed = name
            while renamed in ours or (renamed != name and renamed in columns):
                renamed = f"input_{renamed}"
            theirs.append(renamed)
        self.write([*theirs, *ours])

    def write(self, cells: Iterable[str]) -> None:
        self._writer.writerow(map(safe_cell, cells))


def write_predictions(
    file: IO[str], model: Classifier, columns: Sequence[str], rows: Iterable[Row]
) -> batch.Problems:
    """Read and write a chunk at a time, so that a file of any size fits."""
    sheet, problems = Sheet(file, columns, answer_columns(model.labels)), batch.Problems()
    for chunk in batch.chunks(rows):
        for answer in batch.answer(model, chunk):
            problems.add(answer)
            row, result, problem = answer
            probabilities = list(result.probabilities.values()) if result else []
            top = top_words(result) if result else ""
            sheet.write(
                [*row.cells, *answer_cells(model.labels, probabilities, top), str(problem or "")]
            )
    return problems
