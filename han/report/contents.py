"""A file's report: its themes, and what the other columns add to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from han import labels
from han.errors import HanError
from han.explain import Explanation
from han.report import slices
from han.report.columns import Columns, Only
from han.report.slices import Slicing
from han.report.themes.analysis import Analysis
from han.report.themes.choices import Choices
from han.report.themes.findings import Findings, find_themes
from han.report.themes.theme import Theme
from han.report.trend import Trend, find_trend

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


class Rating(NamedTuple):
    reviews: int  # that have the theme, and stars
    among: float  # their mean
    without: float  # that of the others


@dataclass(frozen=True, eq=False)
class Report:
    request: Request
    columns: Columns
    findings: Findings
    slicings: list[Slicing]
    trend: Trend | None
    ratings: dict[Theme, Rating]
    duplicates: list[Duplicate]  # the most repeated
    scores: dict[str, Any] | None
    withheld: str  # why the file's labels give no scores
    _explained: dict[str, Explanation] = field(default_factory=dict)

    def explain(self, quote: str) -> Explanation:
        """Read alone, as it was when it was judged."""
        if quote not in self._explained:
            self._explained[quote] = self.findings.model.explain(quote)
        return self._explained[quote]


def compile_report(analysis: Analysis, columns: Columns, request: Request) -> Report:
    if len(columns.numbers) != len(analysis.clauses.verdicts):
        raise HanError(
            f"{columns.corpus.path.name} changed while it was being read. Run this again."
        )
    findings = find_themes(analysis, request.choices, columns.select(request.only))
    return Report(
        request,
        columns,
        findings,
        _slicings(columns, findings, request.by),
        _trend(columns, findings, request),
        _ratings(columns, findings),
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
            return find_trend(name, columns.groupings[name], findings, request.since)
    if request.since:
        raise HanError(f"{columns.corpus.path.name} has no column of dates to compare periods by.")
    return None


def _ratings(columns: Columns, findings: Findings) -> dict[Theme, Rating]:
    if (stars := columns.ratings) is None:
        return {}
    rated, found = findings.judged & ~np.isnan(stars), {}
    for theme in findings.themes:
        inside = np.zeros(len(stars), bool)
        inside[theme.rows] = True
        among, without = stars[rated & inside], stars[rated & ~inside]
        if len(among) and len(without):
            found[theme] = Rating(len(among), float(among.mean()), float(without.mean()))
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
