"""Running checkpoints over a whole file, a bounded chunk at a time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from han.classifier import Classifier
from han.corpus import Row, Skipped
from han.display import counted
from han.errors import HanError
from han.explanation import Explanation
from han.text import MAX_CHARACTERS, Split

_CHUNK_CHARACTERS = 300_000
UNREADABLE = "This checkpoint cannot read the text, so its prediction means nothing."


class Answer(NamedTuple):
    row: Row
    result: Explanation | None
    problem: str  # why there is no result, or none to trust


class Problems:
    """Counts the rows with no result, and those that the checkpoint cannot read."""

    def __init__(self) -> None:
        self.skipped, self.unreadable = Skipped(), 0

    def add(self, answer: Answer) -> None:
        if not answer.result:
            self.skipped.add(answer.row, answer.problem)
        elif not answer.result.readable:
            self.unreadable += 1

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
    problems: dict[int, str] = {}
    for at, row in enumerate(rows):
        try:
            splits[at] = model.tokenizer.split(row.text)
        except HanError:
            too_long = f"The text is too long: over {MAX_CHARACTERS:,} characters."
            empty = len(row.text) <= MAX_CHARACTERS
            problems[at] = row.problem or ("The text is empty." if empty else too_long)
    explained = model.explain_splits([rows[at].text for at in splits], list(splits.values()))
    results = dict(zip(splits, explained, strict=True))
    problems |= {at: UNREADABLE for at, result in results.items() if not result.readable}
    return [Answer(row, results.get(at), problems.get(at, "")) for at, row in enumerate(rows)]
