"""Each theme's share by month, and what rose or fell between two periods or two files."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.errors import HanError
from han.evaluation.metrics import wilson_interval
from han.models.arrays import Integers
from han.report.columns import Columns
from han.report.themes.clauses import Mask
from han.report.themes.theme import Theme

# The chance that a report marks any change where nothing changed: of a complaint, and of praise.
_CHANCES = 0.035, 0.005


class Change(NamedTuple):
    before: float  # the theme's share of the reviews
    after: float
    interval: tuple[float, float]  # 95%, of the difference
    p: float  # by Fisher's exact test
    direction: int  # 1 or -1 where it is beyond chance, with all the report's themes allowed for


class Trend(NamedTuple):
    column: str
    months: list[str]  # those that have a review, in order
    since: int  # the first month of the later period
    of_rows: Integers  # each row's place in `months`, or -1

    def counts(self, rows: Integers | Mask) -> Integers:
        places = self.of_rows[rows]
        return np.bincount(places[places >= 0], minlength=len(self.months))

    @property
    def periods(self) -> tuple[Mask, Mask]:
        return (self.of_rows >= 0) & (self.of_rows < self.since), self.of_rows >= self.since


def find_trend(columns: Columns, by: Sequence[str], judged: Mask, since: str = "") -> Trend | None:
    """None with fewer than two months. Without `since`, each period has half of them."""
    if not (dated := [x for x in (*by, *columns.groupings) if columns.groupings[x].by_month]):
        if since:
            raise HanError(
                f"{columns.corpus.path.name} has no column of dates to compare periods by."
            )
        return None
    dates = columns.groupings[dated[0]]
    present = np.unique(dates.of_rows[judged]).tolist()
    present = sorted((at for at in present if not dates.missing[at]), key=dates.values.__getitem__)
    months = [dates.values[at] for at in present]
    first = sum(month < since for month in months) if since else len(months) // 2
    if since and not 0 < first < len(months):
        span = f"from {months[0]} to {months[-1]}" if months else "undated"
        raise HanError(f"{since} leaves one period with no reviews: they are {span}.")
    if len(months) < 2:
        return None
    places = np.full(len(dates.values), -1)
    places[present] = np.arange(len(present))
    return Trend(dated[0], months, first, np.where(judged, places[dates.of_rows], -1))


def changes(themes: Sequence[Theme], periods: Sequence[Mask]) -> dict[Theme, Change]:
    """From the first of two sets of reviews to the second. With no sets, nothing."""
    read = [int(each.sum()) for each in periods]
    counts = {t: [t.within(each).count for each in periods] for t in themes if periods}
    tests = Counter(theme.section.sign > 0 for theme in themes)
    limits = {praise: _CHANCES[praise] / tests[praise] for praise in tests}
    return {t: _change(counts[t], read, limits[t.section.sign > 0]) for t in counts}


def _change(counts: list[int], read: list[int], limit: float) -> Change:
    """The interval is Newcombe's, which joins the two shares' Wilson intervals."""
    from scipy.stats import fisher_exact  # which takes half a second

    before, after = counts[0] / read[0], counts[1] / read[1]
    (low_before, high_before), (low_after, high_after) = map(wilson_interval, counts, read)
    low = after - before - math.hypot(after - low_after, high_before - before)
    high = after - before + math.hypot(high_after - after, before - low_before)
    p = float(fisher_exact([counts, np.subtract(read, counts)]).pvalue)
    direction = (1 if after > before else -1) if p < limit else 0
    return Change(before, after, (low, high), p, direction)
