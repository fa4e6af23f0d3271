"""A row of a file, why it may have no prediction, and a count of such rows."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from han.display import counted, one_line


class Reason(Enum):
    """Each value is the wording, with a field for each of a `Problem`'s details."""

    CELL_COUNT = "It has {}, not {}."
    NOT_JSON = "It is not JSON ({})."
    NOT_AN_OBJECT = "It is neither an object nor a text."
    BAD_FILE = "{}"
    FORMULA = "Its text is a formula with no stored value. Save the file in Excel."
    TOTALS = "It looks like a totals row, not a review."
    NON_ANSWER = "The text is a placeholder for no answer, not a review."
    EMPTY = "The text is empty."
    TOO_LONG = "The text is too long: over {:,} characters."
    NO_LABEL = "It has no label."
    UNREADABLE = "This checkpoint cannot read the text, so its prediction means nothing."
    CUT = "The text is longer than this model's window: it read only the first {:,} characters."
    SEVERAL = "The text seems to hold {} reviews, and they were read as one."


@dataclass(frozen=True)
class Problem:
    reason: Reason
    details: tuple[object, ...] = ()

    def __str__(self) -> str:
        return self.reason.value.format(*self.details)


class Row(NamedTuple):
    place: str  # "line 7", "row 7" or a file's name
    cells: list[str]  # one for each column, as in the file
    text: str
    label: str  # "" where there is none
    problem: Problem | None = None  # with one, the text and the label are ""
    number: int = 0  # as a spreadsheet numbers it


class SkippedRow(NamedTuple):
    place: str
    problem: Problem


class Skipped:
    """Counts the rows that could not be used, and keeps the first five but for non-answers."""

    def __init__(self) -> None:
        self.count = self.non_answers = 0  # `count` includes the non-answers
        self.first: list[SkippedRow] = []

    def add(self, row: Row, problem: Problem) -> None:
        self.count += 1
        if problem.reason is Reason.NON_ANSWER:
            self.non_answers += 1
        elif len(self.first) < 5:
            self.first.append(SkippedRow(row.place, problem))

    def lines(self) -> list[str]:
        lines = [one_line(f"At {place}: {problem}") for place, problem in self.first]
        if more := self.count - self.non_answers - len(self.first):
            lines.append(f"And {more:,} more.")
        if self.non_answers:
            rows = counted(self.non_answers, "row")
            lines.append(f'{rows} with no review, only a placeholder such as "n/a".')
        return lines
