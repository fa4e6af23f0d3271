"""A checkpoint's predictions beside a file's labels, to explore with no further reading."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from han import labels
from han.app.file.answers import Answers, quote, task_of
from han.app.file.reviews import Reviews, shortened
from han.display import counted, one_line
from han.evaluation.predictions import NONE
from han.network.documents import Integers

CONFIDENT = 0.7
NO_LABEL = "No label"


class Results:
    def __init__(self, reviews: Reviews, answers: Answers, label_map: labels.LabelMap = ()) -> None:
        self.reviews, self.answers, self.predictions = reviews, answers, answers.predictions
        self.model, self.predicted = answers.model, self.predictions.predicted
        self.task = task_of(self.model)
        as_label, options = labels.mapper(label_map), reviews.corpus.options
        found = ((theirs, as_label(ours)) for theirs, ours in options.label_map)  # by the reader
        options = replace(options, label_map=(*label_map, *found))
        self.corpus = replace(reviews.corpus, options=options)  # its rows have the mapped labels
        self.label_names = [one_line(name) for name in self.model.label_names.values()]
        self.withheld = ""  # why this model can't be scored on this file
        mapped = list(map(as_label, reviews.labels))
        try:
            self.scored = self.predictions.scored_by(mapped)
        except labels.UnknownLabelsError as error:
            self.scored, self.withheld = self.predictions.scored_by([""] * len(mapped)), error.cause
        self.scores = self.scored.summary

    def baseline(self, runs: Sequence["Results"]) -> "Results | None":
        """The first of the checkpoints that are scored on the same labels, if not this one."""
        first = next((run for run in runs if run.task == self.task and run.scores), self)
        return None if first is self else first

    @property
    def unlabelled(self) -> int:
        """How many reviews have a prediction, and no label to score it by."""
        return int(np.count_nonzero(~self.scored.counted & (self.predicted >= 0)))

    def summary(self) -> str:
        return f"{counted(len(self.reviews), 'row')}: {self.corpus.choices()}."

    def true_label(self, row: int) -> str:
        """By its display name, where the checkpoint has one."""
        known = self.scored.true[row]
        return self.label_names[known] if known >= 0 else shortened(self.reviews.labels[row])

    def confident_mistakes(self) -> NDArray[np.bool_]:
        wrong = self.scored.counted & ~self.scored.right
        return np.asarray(wrong & (self.predictions.confidence >= CONFIDENT))

    def disagrees_with(self, other: "Results") -> NDArray[np.bool_]:
        """For a checkpoint with the same task."""
        as_ours = labels.classes_of(other.model.labels, self.model.labels, self.model.name)
        return np.asarray(self.predicted != np.array([*as_ours, NONE])[other.predicted])

    def groups(self) -> tuple[Integers, list[str]]:
        """Each review's group, and their names: by true label where there are scores."""
        if not self.scores:
            return self.predicted, self.label_names
        groups = np.where(self.scored.counted, self.scored.true, len(self.label_names))
        return groups, self.label_names + [NO_LABEL] * bool(self.unlabelled)

    def sentence_at(self, row: int, position: int) -> str:
        """The sentence that holds a review's word."""
        text = self.reviews.text(row)
        split = self.model.tokenizer.split(text)
        edges, ends = split.edges, split.ends
        at = int(np.searchsorted(ends, position, "right"))
        return quote(text[edges[2 * [0, *ends][at]] : edges[2 * ends[at] - 1]])


def problem_of(runs: Sequence[Results], row: int) -> str:
    """What is wrong with a row, under a model's name unless it is so for all."""
    found = {run.model.name: run.answers.problems[row] for run in runs}
    if len(set(found.values())) == 1:
        return runs[0].answers.problems[row]
    return " ".join(f"{name}: {problem}" for name, problem in found.items() if problem)
