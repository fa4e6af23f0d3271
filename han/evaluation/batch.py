"""Running checkpoints over a whole file, a bounded chunk at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from han.data import Problem, Reason, Row, Skipped
from han.display import counted
from han.errors import EmptyTextError, TextTooLongError
from han.explain import Explanation
from han.explain.classifier import Classifier
from han.text import MAX_CHARACTERS, Split

_CHUNK_CHARACTERS = 300_000


class Answer(NamedTuple):
    row: Row
    result: Explanation | None
    problem: Problem | None  # why there is no result, or none to trust


class Problems:
    """Counts the rows with no result, and those that the checkpoint cannot read."""

    def __init__(self) -> None:
        self.skipped, self.unreadable = Skipped(), 0

    def add(self, answer: Answer) -> None:
        if answer.result:
            self.unreadable += not answer.result.readable
        elif answer.problem:
            self.skipped.add(answer.row, answer.problem)

    def add_labelled(self, answers: Iterable[Answer]) -> None:
        """For a score, to which a row with no label is no use either."""
        for each in answers:
            no_use = each.result and not each.row.label
            self.add(Answer(each.row, None, Problem(Reason.NO_LABEL)) if no_use else each)

    def lines(self, checkpoint: str) -> list[str]:
        lines = []
        if self.unreadable:
            rows = counted(self.unreadable, "row")
            lines.append(f"{checkpoint} cannot read {rows}: another language, or no words.")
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


def answer(model: Classifier, rows: Sequence[Row]) -> list[Answer]:
    """One answer for each row, in order."""
    splits: dict[int, Split] = {}
    problems: dict[int, Problem] = {}
    for at, row in enumerate(rows):
        try:
            splits[at] = model.tokenizer.split(row.text)
        except EmptyTextError:
            problems[at] = row.problem or Problem(Reason.EMPTY)
        except TextTooLongError:
            problems[at] = Problem(Reason.TOO_LONG, (MAX_CHARACTERS,))
    explained = model.explain_splits([rows[at].text for at in splits], list(splits.values()))
    results = dict(zip(splits, explained, strict=True))
    unreadable = Problem(Reason.UNREADABLE)
    problems |= {at: unreadable for at, result in results.items() if not result.readable}
    return [Answer(row, results.get(at), problems.get(at)) for at, row in enumerate(rows)]
