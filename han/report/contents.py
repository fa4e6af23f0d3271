"""A file's report: its themes, and what the other columns add to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from han import labels
from han.data import Corpus, Row
from han.errors import HanError
from han.explain import Explanation
from han.explain.records import Integers
from han.report import priorities, slices
from han.report.columns import Columns, Only
from han.report.costs import Cost
from han.report.slices import Slicing
from han.report.themes.analysis import Analysis
from han.report.themes.choices import Choices
from han.report.themes.clauses import Mask
from han.report.themes.findings import Findings, find_themes
from han.report.themes.theme import Theme
from han.report.trend import Change, Trend, changes, find_trend

DUPLICATES_SHOWN = 10
_COLUMNS_UNASKED = 3


@dataclass(frozen=True)
class Request:
    """What the user asks of a report. Columns are named exactly."""

    choices: Choices = field(default_factory=Choices)
    by: tuple[str, ...] = ()  # with none, the first few that hold dates or a few large groups
    only: tuple[Only, ...] = ()
    since: str = ""  # the first month of the later period, as "2024-03"

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.by, *(each.column for each in self.only)]))


class Duplicate(NamedTuple):
    text: str
    rows: list[int]


@dataclass(frozen=True, eq=False)
class Report:
    request: Request
    columns: Columns
    findings: Findings
    slicings: list[Slicing]
    trend: Trend | None
    changes: dict[Theme, Change]  # since the earlier file, or else between the trend's periods
    ratings: dict[Theme, tuple[float, float]]  # the mean stars with it, and without
    costs: dict[Theme, Cost]
    angry: Mask
    duplicates: list[Duplicate]  # the most repeated
    scores: dict[str, Any] | None
    withheld: str  # why the file's labels give no scores
    _explained: dict[str, Explanation] = field(default_factory=dict)

    def explain(self, quote: str) -> Explanation:
        """Read alone, as it was when it was judged."""
        if quote not in self._explained:
            self._explained[quote] = self.findings.model.explain(quote)
        return self._explained[quote]

    @property
    def unexplained(self) -> Integers:
        """The angry reviews that are in no listed or tracked complaint."""
        left = self.angry.copy()
        for theme in self.findings.themes:
            left[theme.rows] &= theme.section.sign >= 0
        return np.flatnonzero(left)


def rows_of_both(corpus: Corpus, earlier: Corpus | None) -> Iterator[Row]:
    """What a report reads: a file's rows, and then those of the earlier one."""
    if not earlier:
        return corpus.rows()
    placed = (row._replace(place=f"{row.place} of {earlier.path.name}") for row in earlier.rows())
    return chain(corpus.rows(), placed)


def compile_report(analysis: Analysis, columns: Columns, request: Request) -> Report:
    name, read = columns.corpus.path.name, analysis.clauses.predictions.has_verdict
    if len(columns.numbers) != len(read):
        raise HanError(f"{name} changed while it was being read. Run this again.")
    own, earlier = columns.select(request.only)
    findings, both = find_themes(analysis, request.choices, own), own | earlier
    trend = _trend(columns, findings, request)
    periods = trend.periods if trend else ()
    if columns.earlier:
        periods = earlier & read, findings.judged
        if not periods[0].any():
            raise HanError(f"{columns.earlier.corpus.path.name} has no review to compare with.")

    angry, costs = np.zeros_like(own), {}
    if analysis.clauses.sides:
        angry = priorities.angry_reviews(findings, columns.ratings)
        changed = [t for t, it in changes(findings.all_complaints, periods).items() if it.direction]
        listed = priorities.worth_listing(findings, both, angry, changed)
        findings, costs = priorities.by_cost(findings, listed, both, columns.ratings)
    return Report(
        request,
        columns,
        findings,
        _slicings(columns, findings, request.by),
        trend,
        changes(findings.themes, periods),
        _ratings(columns, findings),
        costs,
        angry,
        _most_repeated(findings),
        *_scores(columns, findings),
    )


def _slicings(columns: Columns, findings: Findings, by: Sequence[str]) -> list[Slicing]:
    groupings = columns.groupings
    unasked = (
        name
        for name in sorted(groupings, key=lambda name: not groupings[name].by_month)
        if name != columns.corpus.label_column
        and slices.worth_showing(groupings[name], findings.selected)
    )
    found = []
    for name in by or list(unasked)[:_COLUMNS_UNASKED]:
        most = slices.MOST_ASKED if by or groupings[name].by_month else slices.MOST_UNASKED
        found.append(slices.slicing(name, groupings[name], findings, most))
    return found


def _trend(columns: Columns, findings: Findings, request: Request) -> Trend | None:
    for name in (*request.by, *columns.groupings):
        if columns.groupings[name].by_month:
            return find_trend(name, columns.groupings[name], findings.judged, request.since)
    if request.since:
        raise HanError(f"{columns.corpus.path.name} has no column of dates to compare periods by.")
    return None


def _ratings(columns: Columns, findings: Findings) -> dict[Theme, tuple[float, float]]:
    if (stars := columns.ratings) is None:
        return {}
    rated, found = findings.judged & ~np.isnan(stars), {}
    for theme in findings.themes:
        inside = np.zeros(len(stars), bool)
        inside[theme.rows] = True
        among, without = stars[rated & inside], stars[rated & ~inside]
        if len(among) and len(without):
            found[theme] = float(among.mean()), float(without.mean())
    return found


def _most_repeated(findings: Findings) -> list[Duplicate]:
    originals, selected = findings.clauses.originals, findings.selected
    copies = np.bincount(originals[selected])
    return [
        Duplicate(
            findings.clauses.reviews[first],
            np.flatnonzero(selected & (originals == first)).tolist(),
        )
        for first in np.argsort(-copies, kind="stable")[:DUPLICATES_SHOWN].tolist()
        if copies[first] > 1
    ]


def _scores(columns: Columns, findings: Findings) -> tuple[dict[str, Any] | None, str]:
    """On the rows that `han evaluate` scores."""
    typed = np.where(findings.selected, np.array(columns.labels, object), "").tolist()
    try:
        return findings.clauses.predictions.scored_by(typed).summary, ""
    except labels.UnknownLabelsError as error:
        return None, error.cause
