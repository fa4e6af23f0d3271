"""One model's answer for each row of a file, and those answers beside the file's labels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han import labels
from han.data import Row
from han.evaluation import batch, metrics, paired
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
        true[rows] = labels.classes_of([typed[int(x)] for x in rows], self.labels, self.name)
        return Scored(self, true)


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
        return metrics.scores(found.labels, found.probabilities[rows], self.true[rows]) | {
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
    tables, readable = [np.zeros((0, len(model.labels)), np.float32)], list[bool]()
    for answers in batch.answers(model, rows, verbatim):
        tables.append(batch.probabilities(model, answers))
        readable += [answer.readable for answer in answers]
        each(answers)
    return Predictions(model.name, model.labels, np.concatenate(tables), np.array(readable, bool))


def rows_of(texts: Iterable[str]) -> Iterable[Row]:
    """For texts that come from no file."""
    return (Row(f"text {at}", [text], text, "") for at, text in enumerate(texts))
