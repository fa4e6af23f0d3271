"""The few findings that open a report. The template puts them in sentences."""

from typing import NamedTuple

from han.report.contents import Report
from han.report.slices import Leading, Slice, Slicing
from han.report.themes.analysis import COMPLAINTS
from han.report.themes.theme import Theme

_CHANGES = 3
_FEWEST_RATED, _LEAST_GAP = 5, 0.3  # reviews, and stars


class Concentration(NamedTuple):
    slicing: Slicing
    slice: Slice
    leading: Leading


class Highlights(NamedTuple):
    costliest: Theme | None  # the complaint whose reviews have the fewest stars
    changed: list[Theme]  # complaints first, the surest first
    concentration: Concentration | None  # the complaint that is most peculiar to one slice


def highlights(report: Report) -> Highlights:
    return Highlights(_costliest(report), _changed(report), _concentration(report))


def _costliest(report: Report) -> Theme | None:
    gaps = {
        theme: (rating.without - rating.among) * rating.reviews / (rating.reviews + 10)
        for theme in report.findings.listed(COMPLAINTS)
        if (rating := report.ratings.get(theme))
        and rating.reviews >= _FEWEST_RATED
        and rating.without - rating.among >= _LEAST_GAP
    }  # a gap among few reviews is partly chance, so it is shrunk
    return max(gaps, key=gaps.__getitem__, default=None)


def _changed(report: Report) -> list[Theme]:
    changes = report.trend.changes if report.trend else {}
    changed = [theme for theme, change in changes.items() if change.direction]
    changed.sort(key=lambda theme: (theme.section.kind != COMPLAINTS, changes[theme].p))
    return changed[:_CHANGES]


def _concentration(report: Report) -> Concentration | None:
    found = (
        Concentration(slicing, each, leading)
        for slicing in report.slicings
        if not slicing.by_month and slicing.column != report.columns.corpus.label_column
        for each in slicing.slices
        for leading in each.themes.get(COMPLAINTS, [])
        if leading.unusual and not each.pooled
    )
    return min(found, key=lambda each: each.leading.chance, default=None)
