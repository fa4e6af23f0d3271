"""Reading the words that people marked in reviews."""

import json

import numpy as np

from han.data import Corpus
from han.errors import HanError
from han.evaluation.faithfulness import Marked

COLUMN = "marked"


def read_marks(corpus: Corpus) -> list[tuple[str, Marked]]:
    """Each text, and the pieces of `text.split()` that most of its annotators marked."""
    needs = f'{corpus.path.name} needs a column "{COLUMN}": for each annotator, a list of 0s and 1s'
    if COLUMN not in corpus.table.columns:
        raise HanError(f"{needs}.")
    at, found = corpus.table.columns.index(COLUMN), []
    for row in corpus.rows():
        try:
            marks = np.array(json.loads(row.cells[at]), dtype=float)  # (annotators, pieces)
        except (TypeError, ValueError):
            marks = np.array([])
        if marks.shape[1:] != (len(row.text.split()),) or not np.isin(marks, (0, 1)).all():
            raise HanError(f"{needs}, one for each word of text.split(). Check {row.place}.")
        found.append((row.text, marks.mean(axis=0) > 0.5))
    if all(marked.all() or not marked.any() for _, marked in found):
        raise HanError(f"No review in {corpus.path.name} has both marked and unmarked words.")
    return found
