"""One model's answer for each row of a file, and those answers beside the file's labels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from han import labels
from han.data import Row
from han.evaluation import batch, paired
from han.evaluation.metrics import Scores
from han.explain.classifier import Classifier

Mask = NDArray[np.bool_]
Classes = NDArray[np.int64]
NONE = -1  # the class of a row with no prediction, or with no label to score it by


@dataclass(frozen=True, eq=False)
class Predictions:
    name: str
    labels: tuple[str, ...]
    probabilities: NDArray[np.float32]  # (rows, labels), all 0 where a row has no usable text
    readable: Mask  # (rows,), False for another language

    @cached_property
    def predicted(self) -> Classes:
        return np.where(self.probabilities.any(axis=1), self.probabilities.argmax(axis=1), NONE)

    @cached_property
    def has_verdict(self) -> Mask:
        return np.asarray(self.readable & (self.predicted != NONE))

    @cached_property
    def confidence(self) -> NDArray[np.floating[Any]]:
        """NaN where there is no verdict to be sure of."""
        return np.where(self.has_verdict, self.probabilities.max(axis=1), np.nan)

    def scored_by(self, typed: Sequence[str]) -> "Scored":
        """Each row's label is as typed, or "". One that the model lacks is an error.

        A row that the model cannot read counts too: leaving it out would flatter the model.
        """
        rows = np.flatnonzero((self.predicted != NONE) & np.fromiter(map(bool, typed), bool))
        true = np.full(len(typed), NONE)
        true[rows] = labels.classes_of([typed[row] for row in rows], self.labels, self.name)
        return Scored(self, true)

    def to_arrow(self) -> pa.Table:
        columns = {str(at): column for at, column in enumerate(self.probabilities.T)}
        return pa.table({**columns, "readable": self.readable})

    @classmethod
    def from_arrow(cls, table: pa.Table, model: Classifier) -> Self:
        """The table may have gained other columns."""
        columns = [table[str(at)].to_numpy() for at in range(len(model.labels))]
        return cls(model.name, model.labels, np.stack(columns, 1), table["readable"].to_numpy())


@dataclass(frozen=True, eq=False)
class Scored:
    predictions: Predictions
    true: Classes  # (rows,)

    @cached_property
    def counted(self) -> Mask:
        return np.asarray(self.true != NONE)

    @cached_property
    def right(self) -> Mask:
        return np.asarray(self.counted & (self.true == self.predictions.predicted))

    @cached_property
    def summary(self) -> dict[str, Any] | None:
        """The scores of `han evaluate --json`; None if no row has both a text and a label."""
        if not self.counted.any():
            return None
        found, rows = self.predictions, self.counted
        return Scores(found.labels).add(found.probabilities[rows], self.true[rows]).summary() | {
            "skipped": int(np.sum(~rows)),
            "unreadable": int(np.sum(rows & ~found.readable)),
        }

    def against(self, first: "Scored") -> paired.Paired:
        """What this model gains and loses, on the rows that both scored."""
        return paired.compare(first.right, self.right, first.counted & self.counted)


def predict(
    model: Classifier,
    rows: Iterable[Row],
    each: Callable[[list[batch.Answer]], object] = lambda answers: None,
    verbatim: bool = False,
) -> Predictions:
    """`each` sees every chunk's answers, to keep more of them or to show progress."""
    nothing = [0.0] * len(model.labels)
    tables, readable = [np.zeros((0, len(nothing)), np.float32)], list[bool]()
    for answers in batch.answers(model, rows, verbatim):
        results = [answer.result for answer in answers]
        table = [[*result.probabilities.values()] if result else nothing for result in results]
        tables.append(np.array(table, np.float32))
        readable += [not result or result.readable for result in results]
        each(answers)
    return Predictions(model.name, model.labels, np.concatenate(tables), np.array(readable, bool))


def rows_of(texts: Iterable[str]) -> Iterable[Row]:
    """For texts that come from no file."""
    return (Row(f"text {at}", [text], text, "") for at, text in enumerate(texts))
