"""Each review's themes as CSV. A theme's column is filled in as many rows as the report counts."""

import csv
from typing import IO

from han.evaluation.results_csv import renamed, safe_cell
from han.report.contents import Report


def write_rows(file: IO[str], report: Report, delimiter: str = ",") -> None:
    """The file's columns, then the verdict, the themes' names, and each theme's clauses."""
    findings, verdicts = report.findings, report.findings.clauses.predictions.predicted
    titled = [(title, theme) for _, title, themes in findings.rankings for theme in themes]
    said = {theme: theme.by_row() for _, theme in titled}
    ours = ["row", "prediction", "themes", *(f"{title}: {theme.name}" for title, theme in titled)]
    writer = csv.writer(file, delimiter=delimiter)
    writer.writerow(map(safe_cell, [*renamed(report.columns.corpus.table.columns, ours), *ours]))
    for at, row in enumerate(report.columns.corpus.rows()):
        if findings.selected[at]:
            cells = [
                str(row.number),
                report.model.labels[verdicts[at]] if findings.judged[at] else "",
                "; ".join(theme.name for theme, found in said.items() if at in found),
                *(" | ".join(found.get(at, ())) for found in said.values()),
            ]
            writer.writerow(map(safe_cell, [*row.cells, *cells]))
