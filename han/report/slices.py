"""The reviews of each product, shop or month: their verdicts and their leading themes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc

from han.display import counted
from han.evaluation.metrics import wilson_interval
from han.models.arrays import Integers
from han.report.columns import Columns, Grouping
from han.report.themes.clauses import Mask
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme

MOST_ASKED, MOST_UNASKED = 200, 12  # slices listed; the smaller ones are pooled
_LEADING = _COLUMNS_UNASKED = 3
_FEWEST = 10  # reviews; the interval of fewer is too narrow to mark a slice by
_RARE = 0.001  # a table tests many themes in many slices, so 0.05 would mark dozens by chance


class Leading(NamedTuple):
    theme: Theme
    reviews: int
    chance: float  # of so many, if the theme were as common here as in the whole report

    @property
    def unusual(self) -> bool:
        return self.reviews > 2 and self.chance < _RARE


@dataclass(frozen=True)
class Slice:
    value: str
    pooled: bool  # whether it stands for all the values that are too small to list
    count: int
    verdicts: list[int]  # for each label; rows with no verdict are in `count` alone
    share: float | None  # of the verdicts that are among the findings' compared labels
    interval: tuple[float, float] | None
    differs: int  # 1 or -1 where the whole interval lies above or below the report's share
    themes: dict[str, list[Leading]]  # by kind


class Slicing(NamedTuple):
    column: str
    by_month: bool
    note: str
    slices: list[Slice]
    of_rows: Integers  # each row's place in `slices`


def worth_showing(grouping: Grouping, selected: Mask) -> bool:
    """Whether it has a few large groups, as a column of names or numbers has not."""
    sizes = np.bincount(grouping.of_rows[selected], minlength=len(grouping.values))
    filled = np.sort(sizes[(sizes > 0) & np.logical_not(grouping.missing)])[::-1]
    large = len(filled) > 1 and filled[1] >= 3 and len(filled) <= sizes.sum() / 4
    return bool(large and (grouping.by_month or filled[:MOST_UNASKED].sum() >= sizes.sum() / 4))


def slicings(columns: Columns, findings: Findings, by: Sequence[str]) -> list[Slicing]:
    groupings, found = columns.groupings, []
    unasked = [x for x in groupings if worth_showing(groupings[x], findings.selected)]
    unasked = [name for name in unasked if name != columns.corpus.label_column]
    for name in by or sorted(unasked, key=lambda x: not groupings[x].by_month)[:_COLUMNS_UNASKED]:
        most = MOST_ASKED if by or groupings[name].by_month else MOST_UNASKED
        found.append(slicing(name, groupings[name], findings, most))
    return found


def slicing(column: str, grouping: Grouping, findings: Findings, most: int) -> Slicing:
    """The largest first, or months in order."""
    present = grouping.largest(findings.selected)
    listed = present if len(present) <= most + 1 else present[:most]
    if grouping.by_month:
        listed.sort(key=lambda at: (grouping.missing[at], grouping.values[at]))
    values = [grouping.values[at] for at in listed]
    if pooled := len(present) - len(listed):
        values.append(f"({counted(pooled, 'smaller one')})")
    places = np.full(len(grouping.values), len(listed))
    places[listed] = np.arange(len(listed))
    of_rows = places[grouping.of_rows]

    judged, width = findings.judged, len(findings.verdict_counts)
    pairs = of_rows[judged] * width + findings.clauses.predictions.predicted[judged]
    verdicts = np.bincount(pairs, minlength=len(values) * width).reshape(-1, width)
    kinds = dict.fromkeys(section.kind for section in findings.analysis.sections)
    leading = {x: _leading(findings.listed(x), of_rows, verdicts.sum(axis=1)) for x in kinds}
    slices = []
    for at, count in enumerate(np.bincount(of_rows[findings.selected]).tolist()):
        read, compared = int(verdicts[at].sum()), int(verdicts[at, findings.compared_labels].sum())
        interval = wilson_interval(compared, read) if read else None
        differs = _differs(interval, findings.compared_share) if interval and read >= _FEWEST else 0
        themes = {kind: each[at] for kind, each in leading.items()}
        figures = verdicts[at].tolist(), compared / read if read else None, interval, differs
        slices.append(Slice(values[at], at == len(listed), count, *figures, themes))
    return Slicing(column, grouping.by_month, grouping.note, slices, of_rows)


def _differs(interval: tuple[float, float], whole: float) -> int:
    low, high = np.round(interval, 9)
    return int(low > whole) - int(high < whole)


def _leading(themes: list[Theme], of_rows: Integers, read: Integers) -> list[list[Leading]]:
    """For each slice, its unusual themes and then its commonest."""
    found: list[list[Leading]] = [[] for _ in read]
    for theme in themes:
        counts = np.bincount(of_rows[theme.rows], minlength=len(read))
        chances = bdtrc(counts - 1, read, theme.count / read.sum())
        for at in np.flatnonzero(counts):
            found[at].append(Leading(theme, int(counts[at]), float(chances[at])))
    return [sorted(each, key=lambda t: (not t.unusual, -t.reviews))[:_LEADING] for each in found]


def most_peculiar(found: list[Slicing], columns: Columns) -> tuple[str, Slice, Leading] | None:
    """The complaint that stands out most in one slice, after its column and that slice."""
    unusual = (
        (slicing.column, each, leading)
        for slicing in found
        if not slicing.by_month and slicing.column != columns.corpus.label_column
        for each in slicing.slices
        for leading in each.themes.get("complaints", [])
        if leading.unusual and not each.pooled
    )
    return min(unusual, key=lambda each: each[2].chance, default=None)
