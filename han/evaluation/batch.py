"""Running checkpoints over a whole file, a bounded chunk at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from han.data import Problem, Reason, Row, Skipped
from han.display import counted
from han.errors import EmptyTextError, TextTooLongError
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.text import MAX_CHARACTERS, Split

_CHUNK_CHARACTERS = 300_000
_SLOW_CHUNK_CHARACTERS = 15_000  # so that a slow model shows progress, and can be stopped
_CAUTIONS = {
    Reason.UNREADABLE: "{model} cannot read {rows}: another language, or no words.",
    Reason.CUT: "{model} read only the start of {rows}, which its window is too short for.",
    Reason.SEVERAL: "Several reviews were read as one in {rows}.",
}


class Answer(NamedTuple):
    row: Row
    result: Explanation | None
    problem: Problem | None  # why there is no result, or none to trust

    @property
    def readable(self) -> bool:
        return not self.result or self.result.readable


class Problems:
    """Counts the rows with no result, and those whose result needs a word of caution."""

    def __init__(self) -> None:
        self.skipped, self.cautions, self.trimmed = Skipped(), Counter[Reason](), 0

    @property
    def unreadable(self) -> int:
        return self.cautions[Reason.UNREADABLE]

    def add(self, answer: Answer) -> None:
        if answer.result:
            self.trimmed += any(part.reason != "markup" for part in answer.result.skipped)
            self.cautions.update([answer.problem.reason] if answer.problem else [])
        elif answer.problem:
            self.skipped.add(answer.row, answer.problem)

    def add_labelled(self, answers: Iterable[Answer]) -> None:
        """For a score, to which a row with no label is no use either."""
        for each in answers:
            no_use = each.result and not each.row.label
            self.add(Answer(each.row, None, Problem(Reason.NO_LABEL)) if no_use else each)

    def lines(self, checkpoint: str) -> list[str]:
        lines = [
            _CAUTIONS[reason].format(model=checkpoint, rows=counted(count, "row"))
            for reason, count in self.cautions.items()
        ]
        if self.trimmed:
            rows = counted(self.trimmed, "row")
            lines.append(f"Not read in {rows}: text that is not the review, such as a reply.")
        if self.skipped.count:
            lines += [f"{counted(self.skipped.count, 'row')} skipped:", *self.skipped.lines()]
        return lines


def chunks(rows: Iterable[Row], characters: int = _CHUNK_CHARACTERS) -> Iterator[list[Row]]:
    chunk: list[Row] = []
    size = 0
    for row in rows:
        chunk.append(row)
        size += 200 + sum(map(len, row.cells))
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def answers(
    model: Classifier, rows: Iterable[Row], verbatim: bool = False
) -> Iterator[list[Answer]]:
    """Those of one chunk at a time."""
    size = _CHUNK_CHARACTERS if model.is_han else _SLOW_CHUNK_CHARACTERS
    return (answer(model, chunk, verbatim) for chunk in chunks(rows, size))


def answer(model: Classifier, rows: Sequence[Row], verbatim: bool = False) -> list[Answer]:
    """One answer for each row, in order."""
    splits: dict[int, Split] = {}
    problems: dict[int, Problem] = {}
    for at, row in enumerate(rows):
        try:
            splits[at] = model.tokenizer.split(row.text, verbatim)
        except EmptyTextError:
            problems[at] = row.problem or Problem(Reason.EMPTY)
        except TextTooLongError:
            problems[at] = Problem(Reason.TOO_LONG, (MAX_CHARACTERS,))
    explained = model.explain_splits([rows[at].text for at in splits], [*splits.values()])
    results = dict(zip(splits, explained, strict=True))
    problems |= {at: found for at, result in results.items() if (found := _caution(result))}
    return [Answer(row, results.get(at), problems.get(at)) for at, row in enumerate(rows)]


def probabilities(model: Classifier, answers: Sequence[Answer]) -> NDArray[np.float32]:
    """(rows, labels), all 0 where there is no result."""
    nothing = [0.0] * len(model.labels)
    rows = [[*x.result.probabilities.values()] if x.result else nothing for x in answers]
    return np.array(rows, np.float32)


def _caution(result: Explanation) -> Problem | None:
    if not result.readable:
        return Problem(Reason.UNREADABLE)
    if result.cut_at is not None:
        return Problem(Reason.CUT, (result.cut_at,))
    return Problem(Reason.SEVERAL, (len(result.reviews),)) if result.reviews else None
