"""The results of an upload, as a file for a spreadsheet."""

from collections.abc import Sequence
from tempfile import TemporaryFile

from han.app.file.results import Results, problem_of
from han.evaluation.results_csv import Prediction, ResultsWriter, style_of


def results_csv(runs: Sequence[Results]) -> bytes:
    """In the file's own style, with the byte-order mark that Excel needs."""
    corpus = runs[0].reviews.corpus
    style = style_of(corpus.table)
    with TemporaryFile("w+", encoding="utf-8-sig", newline="") as file:  # memory would cost more
        writer = ResultsWriter(file, corpus.table, [run.model for run in runs], style)
        tops = (run.answers.top_words.to_pylist() for run in runs)
        for at, (row, *words) in enumerate(zip(corpus.rows(), *tops, strict=True)):
            found = [
                Prediction(run.predictions.probabilities[at].tolist(), top)
                if run.predicted[at] >= 0
                else None
                for run, top in zip(runs, words, strict=True)
            ]
            writer.add(row, found, problem_of(runs, at))
        file.seek(0)
        return bytes(file.buffer.read())
