"""The results of an upload, as a CSV file."""

import csv
from collections.abc import Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from han.app.file.results import Results
from han.predictions.results_csv import Sheet, answer_cells, answer_columns, safe_cell


def results_csv(runs: Sequence[Results]) -> bytes:
    """For Excel, which needs a byte-order mark. Later checkpoints' columns start with their names.

    Each review keeps its row number. Where the file has no header row, a column gives it.
    """
    with TemporaryFile("w+", encoding="utf-8-sig", newline="") as file:  # memory would cost more
        _write_results(file, runs)
        file.seek(0)
        return bytes(file.buffer.read())


def _write_results(file: IO[str], runs: Sequence[Results]) -> None:
    corpus, first = runs[0].reviews.corpus, runs[0].predictions
    table, names = corpus.table, list[str]()
    for run in runs:
        names += answer_columns(run.model.labels, "" if run is runs[0] else f"{run.model.name}_")
    numbered = not table.header
    for title in islice(table.raw_rows(), 0 if numbered else table.start - 1):
        csv.writer(file).writerow(map(safe_cell, title.cells))
    sheet, written = Sheet(file, table.columns, ["row"] * numbered + names), table.start
    tops = (run.predictions.top_words for run in runs)
    for at, (row, *words) in enumerate(zip(corpus.rows(), *tops, strict=True)):
        cells = row.cells + [str(row.number)] * numbered
        for run, top in zip(runs, words, strict=True):
            found = run.predictions.probabilities[at].tolist() if run.predicted[at] >= 0 else []
            cells += answer_cells(run.model.labels, found, top)
        cells.append(str(first.problems.get(at, "")))
        for _ in range(written + 1, row.number):
            sheet.write([""] * len(cells))
        sheet.write(cells)
        written = row.number
