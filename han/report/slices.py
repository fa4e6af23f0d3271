"""The reviews of each product, shop or month: their verdicts and their leading themes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from han.display import counted
from han.evaluation.metrics import wilson_interval
from han.explanation.records import Integers
from han.report.dates import find_months
from han.themes.findings import Findings, Theme

MOST_ASKED, MOST_UNASKED = 200, 12  # slices listed; the smaller ones are pooled
_LEADING = 3
_FEWEST = 10  # reviews; the interval of fewer is too narrow to mark a slice by
_SURE = 3.3  # standard errors; a table tests many themes in many slices, so 2 would cry wolf


class Leading(NamedTuple):
    name: str
    reviews: int
    unusual: bool  # more common here than in the whole file, beyond chance


@dataclass(frozen=True)
class Slice:
    value: str
    count: int
    verdicts: list[int]  # for each label; rows with no verdict are in `count` alone
    share: float | None  # of the verdicts that are among the findings' compared labels
    interval: tuple[float, float] | None
    differs: int  # 1 or -1 where the whole interval lies above or below the file's share
    themes: dict[str, list[Leading]]


@dataclass(frozen=True)
class Slicing:
    column: str
    by_month: bool
    note: str
    slices: list[Slice]


class Grouping(NamedTuple):
    values: list[str]
    of_rows: Integers  # each row's place in `values`
    missing: list[bool]  # for each value, whether it stands for blanks or for what is no date
    by_month: bool
    note: str

    @property
    def worth_showing(self) -> bool:
        """Whether it has a few large groups, as a column of names or numbers has not."""
        sizes = np.bincount(self.of_rows)
        filled = np.sort(sizes[np.logical_not(self.missing)])[::-1]
        large = len(filled) > 1 and filled[1] >= 3 and len(filled) <= len(self.of_rows) / 4
        return bool(large and (self.by_month or filled[:MOST_UNASKED].sum() >= sizes.sum() / 4))


def group(column: str, cells: Sequence[str]) -> Grouping:
    """Values that differ only in letter case or spacing are one, spelled as they first are."""
    tidy = {cell: " ".join(cell.split()) for cell in dict.fromkeys(cells)}
    months = find_months(column, list(filter(None, tidy.values())))
    found, of_cells = dict[str, tuple[int, str, bool]](), dict[str, int]()
    for cell, typed in tidy.items():
        value = months.of.get(typed, "") if months else typed
        name = value or ("(not a date)" if typed else "(blank)")
        of_cells[cell] = found.setdefault(name.casefold(), (len(found), name, not value))[0]
    _, values, missing = map(list, zip(*found.values(), strict=True))
    of_rows = np.fromiter(map(of_cells.__getitem__, cells), np.int64, len(cells))
    return Grouping(values, of_rows, missing, bool(months), months.note if months else "")


def slicing(column: str, grouping: Grouping, findings: Findings, most: int) -> Slicing:
    """The largest first, or months in order."""
    sizes = np.bincount(grouping.of_rows)
    listed = np.argsort(-sizes, kind="stable").tolist()
    listed = listed if len(listed) <= most + 1 else listed[:most]
    if grouping.by_month:
        listed.sort(key=lambda at: (grouping.missing[at], grouping.values[at]))
    values = [grouping.values[at] for at in listed]
    if pooled := len(sizes) - len(listed):
        values.append(f"({counted(pooled, 'smaller one')})")
    places = np.full(len(sizes), len(listed))
    places[listed] = np.arange(len(listed))
    of_rows = places[grouping.of_rows]

    judged, width = findings.verdicts >= 0, len(findings.model.labels)
    pairs = of_rows[judged] * width + findings.verdicts[judged]
    verdicts = np.bincount(pairs, minlength=len(values) * width).reshape(-1, width)
    hits = {
        side: [(each, np.bincount(of_rows[each.rows], minlength=len(values))) for each in themes]
        for side, themes in findings.sections.items()
    }
    slices = []
    for at, (value, count) in enumerate(zip(values, np.bincount(of_rows).tolist(), strict=True)):
        read, compared = int(verdicts[at].sum()), int(verdicts[at, findings.compared_labels].sum())
        interval = wilson_interval(compared, read) if read else None
        differs = _differs(interval, findings.compared_share) if interval and read >= _FEWEST else 0
        themes = {
            side: _leading([(theme, int(n[at])) for theme, n in found], read, findings.read)
            for side, found in hits.items()
        }
        share = compared / read if read else None
        slices.append(Slice(value, count, verdicts[at].tolist(), share, interval, differs, themes))
    return Slicing(column, grouping.by_month, grouping.note, slices)


def _differs(interval: tuple[float, float], whole: float) -> int:
    low, high = np.round(interval, 9)
    return int(low > whole) - int(high < whole)


def _leading(counts: list[tuple[Theme, int]], size: int, whole: int) -> list[Leading]:
    found = [
        Leading(theme.name, n, n > 2 and wilson_interval(n, size, _SURE)[0] > theme.count / whole)
        for theme, n in counts
        if n
    ]
    return sorted(found, key=lambda each: (not each.unusual, -each.reviews))[:_LEADING]
