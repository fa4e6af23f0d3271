"""The columns of a table of reviews: the answers, then the file's own."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from han.app.file.answers import has_han_attention
from han.app.file.results import Results, problem_of
from han.display import one_line
from han.evaluation import listing

WITH_OTHERS = 20_000  # reviews; more, with every column, would swamp a browser


class Listed(NamedTuple):
    title: str
    values: Any
    kind: Literal["number", "percent", "prose", "short"] = "short"


def columns(
    runs: Sequence[Results], rows: NDArray[Any], prose: Listed | None = None
) -> list[Listed]:
    """`prose` takes the place of the most attended sentence."""
    first, reviews, places = runs[0], runs[0].reviews, rows.tolist()
    found = [Listed("Row", np.array(reviews.numbers)[rows], "number")]
    for run in runs:
        prefix = f"{listing.shortened(run.model.name, 20)}: " if len(runs) > 1 else ""
        names = np.array([*run.label_names, ""], dtype=object)[run.predicted[rows]]
        names[~run.predictions.readable[rows]] = "Cannot read"
        found += [Listed(f"{prefix}Prediction", names)]
        found += [Listed(f"{prefix}Confidence", 100 * run.predictions.confidence[rows], "percent")]
    if any(reviews.labels):
        found += [Listed("True label", list(map(first.true_label, places)))]
    title = "Most attended sentence" if has_han_attention(first.model) else "Text"
    found += [prose or Listed(title, first.answers.sentences.take(rows), "prose")]
    if len(rows) <= WITH_OTHERS:
        found += [Listed(one_line(name), each.take(rows)) for name, each in reviews.others.items()]
    if any(problems := [problem_of(runs, row) for row in places]):
        found += [Listed("Problem", problems, "prose")]
    return found


def table(found: Sequence[Listed]) -> Any:
    """Its columns are named by number, since a file's column may share a title with one of ours."""
    return pa.table({str(at): _array(x.values) for at, x in enumerate(found)})


def _array(values: Any) -> Any:
    return values if isinstance(values, pa.ChunkedArray) else pa.array(values, from_pandas=True)
