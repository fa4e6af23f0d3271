"""What a report takes from a file's other columns: groups, months, stars and labels."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from han import labels
from han.data import Corpus, Note, OptionError, Row, columns
from han.errors import HanError
from han.evaluation import batch
from han.explain.records import Floats, Integers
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


@dataclass(frozen=True, eq=False)
class Columns:
    corpus: Corpus
    numbers: list[int]  # each review's row in the file
    labels: list[str]
    groupings: dict[str, Grouping]
    ratings: Floats | None  # NaN where a review has none
    earlier: "Columns | None" = None  # its rows then follow these, in every array

    def since(self, earlier: "Columns") -> "Columns":
        more = len(earlier.numbers)
        groupings = {
            name: each._replace(of_rows=np.pad(each.of_rows, (0, more)))
            for name, each in self.groupings.items()
        }
        theirs = np.full(more, np.nan) if earlier.ratings is None else earlier.ratings
        ratings = None if self.ratings is None else np.concatenate([self.ratings, theirs])
        numbers, typed = self.numbers + earlier.numbers, self.labels + earlier.labels
        return Columns(self.corpus, numbers, typed, groupings, ratings, earlier)

    def check_dates(self, by: Sequence[str], asked: Sequence[str]) -> None:
        """Ask for the order of day and month, if a column that the report uses leaves it open."""
        dated = [name for name, each in self.groupings.items() if each.by_month]
        for name in (*asked, *(dated[:1] if by else dated)):
            if question := self.groupings[name].question:
                raise OptionError(Note(question, "Say which", "--day-first or --month-first"))

    def select(self, only: Sequence[Only]) -> tuple[Mask, Mask]:
        """The rows that have one of the values given for each column: this file's, and the
        earlier one's, which has months of its own."""
        own, theirs = np.ones(len(self.numbers), bool), np.zeros(len(self.numbers), bool)
        if earlier := self.earlier:
            shared = [each for each in only if not self.groupings[each.column].by_month]
            own[-len(earlier.numbers) :] = False
            theirs[~own] = earlier.select(shared)[0]
        for column in dict.fromkeys(each.column for each in only):
            if column not in self.groupings:
                raise HanError(f'{self.corpus.path.name} has no column "{column}" to select by.')
            places = [self._place(each) for each in only if each.column == column]
            own &= np.isin(self.groupings[column].of_rows, places)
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
        commonest = np.argsort(-np.bincount(grouping.of_rows), kind="stable")
        raise HanError(
            f'No row has "{only.value}" as its {"month of " * grouping.by_month}"{only.column}". '
            f"{self.corpus.path.name} has {labels.listing([grouping.values[at] for at in commonest])}."
        )


def named_column(corpus: Corpus, wanted: str, flag: str) -> str:
    """Or an error that lists the file's."""
    name = columns.named(wanted, corpus.table.columns, corpus.path.name, flag)
    if name in corpus.text_columns:
        raise HanError(f'"{name}" holds the reviews themselves. Give {flag} another column.')
    return name


def read_columns(
    corpus: Corpus, rows: Iterable[Row], asked: Sequence[str] = (), day_first: bool | None = None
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
    return Columns(corpus, numbers, typed, groupings, _ratings(corpus, groupings))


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
