"""A checkpoint's predictions beside a file's labels, to explore with no further reading."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from han import labels
from han.app.file.predictions import Predictions, quote, task_of
from han.app.file.reviews import Reviews, shortened
from han.display import counted, one_line
from han.evaluation.metrics import Scores
from han.network.documents import Integers

CONFIDENT = 0.7
NO_LABEL = "No label"


class Results:
    def __init__(
        self, reviews: Reviews, predictions: Predictions, label_map: labels.LabelMap = ()
    ) -> None:
        self.reviews, self.predictions = reviews, predictions
        self.model, self.predicted = predictions.model, predictions.predicted
        self.task = task_of(self.model)
        options = replace(reviews.corpus.options, label_map=label_map)
        self.corpus = replace(reviews.corpus, options=options)  # its rows have the mapped labels
        self.label_names = [one_line(name) for name in self.model.label_names.values()]
        self.true_classes = np.full(len(reviews), -1)  # -1 where a row is not scored
        self.withheld = ""  # why this checkpoint can't be scored on this file
        mapped = list(map(labels.mapper(label_map), reviews.labels))
        try:
            rows, classes = labels.scored_rows(
                mapped, self.predicted >= 0, self.model.labels, self.model.name
            )
            self.true_classes[rows] = classes
        except labels.UnknownLabelsError as error:
            self.withheld = error.cause
        self.scored = self.true_classes >= 0
        self.right = self.scored & (self.true_classes == self.predicted)

    @cached_property
    def scores(self) -> dict[str, Any] | None:
        probabilities = self.predictions.probabilities[self.scored]
        scores = Scores(self.model.labels).add(probabilities, self.true_classes[self.scored])
        return scores.summary() if self.scored.any() else None

    def baseline(self, runs: Sequence["Results"]) -> "Results | None":
        """The first of the checkpoints that are scored on the same labels, if not this one."""
        first = next((run for run in runs if run.task == self.task and run.scores), self)
        return None if first is self else first

    @property
    def unlabelled(self) -> int:
        """How many reviews have a prediction, and no label to score it by."""
        return int(np.count_nonzero(~self.scored & (self.predicted >= 0)))

    @property
    def unreadable(self) -> int:
        return int(np.count_nonzero(~self.predictions.readable))

    @cached_property
    def confidence(self) -> NDArray[np.float64]:
        """NaN where there is no verdict to be sure of."""
        given = (self.predicted >= 0) & self.predictions.readable
        return np.where(given, self.predictions.probabilities.max(axis=1), np.nan)

    def summary(self) -> str:
        corpus = self.reviews.corpus
        return f"{counted(len(self.reviews), 'row')}: {corpus.choices()}."

    def true_label(self, row: int) -> str:
        """By its display name, where the checkpoint has one."""
        known = self.true_classes[row]
        return self.label_names[known] if known >= 0 else shortened(self.reviews.labels[row])

    def troubled(self) -> NDArray[np.bool_]:
        """The reviews that have no prediction, or can't be read."""
        return np.isnan(self.confidence)

    def confident_mistakes(self) -> NDArray[np.bool_]:
        return np.asarray(self.scored & ~self.right & (self.confidence >= CONFIDENT))

    def disagrees_with(self, other: "Results") -> NDArray[np.bool_]:
        """For a checkpoint with the same task."""
        ours, theirs = ([labels.key(x) for x in each.model.labels] for each in (self, other))
        as_ours = np.array([*map(ours.index, theirs), -1])
        return np.asarray(self.predicted != as_ours[other.predicted])

    def groups(self) -> tuple[Integers, list[str]]:
        """Each review's group, and their names: by true label where there are scores."""
        if not self.scores:
            return self.predicted, self.label_names
        groups = np.where(self.scored, self.true_classes, len(self.label_names))
        return groups, self.label_names + [NO_LABEL] * bool(self.unlabelled)

    def sentence_at(self, row: int, position: int) -> str:
        """The sentence that holds a review's word."""
        text = self.reviews.text(row)
        split = self.model.tokenizer.split(text)
        edges, ends = split.edges, split.ends
        at = int(np.searchsorted(ends, position, "right"))
        return quote(text[edges[2 * [0, *ends][at]] : edges[2 * ends[at] - 1]])
