"""What a report takes from a file's other columns: groups, months, stars and labels."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from han import labels
from han.data import Corpus, Note, OptionError, Row
from han.errors import HanError
from han.evaluation import batch
from han.models.arrays import Floats, Integers
from han.report.dates import find_months
from han.report.themes.clauses import Mask

_TRIED = 30  # columns
_LONGEST_VALUE = 100  # characters; a column with a longer cell is grouped only on request
_STARS = re.compile(r"(?i)star|rating|score|评分|星")


class Only(NamedTuple):
    column: str
    value: str


class Grouping(NamedTuple):
    values: list[str]
    of_rows: Integers  # each row's place in `values`
    missing: list[bool]  # for each value, whether it stands for blanks or for what is no date
    by_month: bool
    note: str
    question: str  # where the order of day and month is in doubt

    def largest(self, among: Mask) -> list[int]:
        """The places of the values that these rows have, the commonest first."""
        sizes = np.bincount(self.of_rows[among])
        return list(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)])


@dataclass(frozen=True, eq=False)
class Columns:
    corpus: Corpus
    earlier: str  # the name of a file to compare with, whose rows follow in every array
    numbers: list[int]  # each review's row in the file, or 0 for one of the earlier file
    labels: list[str]
    groupings: dict[str, Grouping]
    stars: Floats | None  # NaN where a review has none

    @property
    def own(self) -> Mask:
        return np.array(self.numbers) > 0

    def check_dates(self, by: Sequence[str], asked: Sequence[str]) -> None:
        """Ask for the order of day and month, if a column that the report uses leaves it open."""
        dated = [name for name, each in self.groupings.items() if each.by_month]
        for name in (*asked, *(dated[:1] if by else dated)):
            if question := self.groupings[name].question:
                raise OptionError(
                    Note(f'Under "{name}": {question}', "Say which", "--day-first or --month-first")
                )

    def select(self, only: Sequence[Only]) -> tuple[Mask, Mask]:
        """This file's rows that have one of the values given for each column, and the earlier's."""
        own, theirs = self.own, ~self.own
        for column in dict.fromkeys(each.column for each in only):
            places = [self._place(each) for each in only if each.column == column]
            own &= (chosen := np.isin(self.groupings[column].of_rows, places))
            theirs &= chosen | self.groupings[column].by_month  # it has months of its own
        if not own.any():
            wanted = " and ".join(f"{column}={value}" for column, value in only)
            raise HanError(f"No row of {self.corpus.path.name} has {wanted}.")
        return own, theirs

    def _place(self, only: Only) -> int:
        grouping = self.groupings[only.column]
        keys = [value.casefold() for value in grouping.values]
        if (wanted := " ".join(only.value.split()).casefold() or "(blank)") in keys:
            return keys.index(wanted)
        if (number := labels.key(wanted)) in (numbers := list(map(labels.key, keys))):
            return numbers.index(number)  # 5 for "5.0"
        listed = labels.listing([grouping.values[at] for at in grouping.largest(self.own)])
        column = f'{"month of " * grouping.by_month}"{only.column}"'
        raise HanError(f'No row has "{only.value}" as its {column}. The file has {listed}.')


def rows_of(corpus: Corpus, earlier: Corpus | None) -> Iterator[Row]:
    """What a report reads: a file's rows, and then the earlier one's, in the same columns."""
    yield from corpus.rows()
    if earlier:
        for row in earlier.rows():
            cells = dict(zip(earlier.table.columns, row.cells, strict=True))
            same = [cells.get(name, "") for name in corpus.table.columns]
            yield Row(f"{row.place} of {earlier.path.name}", same, row.text, row.label, row.problem)


def read_columns(
    corpus: Corpus, earlier: str, rows: Iterable[Row], asked: Sequence[str], day_first: bool | None
) -> Columns:
    """The columns that are asked for, the labels' column, and the first others of short cells."""
    places = {name: at for at, name in enumerate(corpus.table.columns)}
    others = [name for name in places if name not in corpus.text_columns][:_TRIED]
    cells = {name: list[str]() for name in (*asked, *others, corpus.label_column) if name in places}
    numbers, typed = list[int](), list[str]()
    for chunk in batch.chunks(rows):
        numbers += [row.number for row in chunk]
        typed += [row.label for row in chunk]
        for name in list(cells):
            cells[name] += (new := [row.cells[places[name]] for row in chunk])
            if name not in asked and max(map(len, new)) > _LONGEST_VALUE:
                del cells[name]
    groupings = {name: group(name, column, day_first) for name, column in cells.items()}
    return Columns(corpus, earlier, numbers, typed, groupings, _ratings(corpus, groupings))


def group(column: str, cells: Sequence[str], day_first: bool | None = None) -> Grouping:
    """Values that differ only in letter case or spacing are one, spelled as they first are."""
    tidy = {cell: " ".join(cell.split()) for cell in dict.fromkeys(cells)}
    months = find_months(column, list(filter(None, tidy.values())), day_first)
    found, of_cells = dict[str, tuple[int, str, bool]](), dict[str, int]()
    for cell, typed in tidy.items():
        value = months.of.get(typed, "") if months else typed
        name = value or ("(not a date)" if typed else "(blank)")
        of_cells[cell] = found.setdefault(name.casefold(), (len(found), name, not value))[0]
    _, values, missing = map(list, zip(*found.values(), strict=True))
    of_rows = np.fromiter(map(of_cells.__getitem__, cells), np.int64, len(cells))
    return Grouping(values, of_rows, missing, bool(months), *(months[1:] if months else ("", "")))


def _ratings(corpus: Corpus, groupings: dict[str, Grouping]) -> Floats | None:
    """From the labels' column, or else one that is named for stars, if it holds 0 to 10."""
    for name in (corpus.label_column, *filter(_STARS.search, groupings)):
        if name in groupings:
            stars = np.array(list(map(_stars, groupings[name].values)))[groupings[name].of_rows]
            given = stars[~np.isnan(stars)]
            if len(given) > len(stars) / 4 and 2 < given.max() <= 10 and given.min() >= 0:
                return stars
    return None


def _stars(value: str) -> float:
    tidy = labels.tidy(value)
    return float(tidy) if re.fullmatch(r"-?\d+(\.\d+)?", tidy) else np.nan
