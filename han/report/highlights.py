"""The few findings that open a report. The template puts them in sentences."""

from typing import NamedTuple

from han.report.contents import Report
from han.report.slices import Leading, Slice, Slicing
from han.report.themes.analysis import COMPLAINTS
from han.report.themes.theme import Theme

_CHANGES = 3


class Concentration(NamedTuple):
    slicing: Slicing
    slice: Slice
    leading: Leading


class Highlights(NamedTuple):
    changed: list[Theme]  # complaints first, the surest first
    concentration: Concentration | None  # the complaint that is most peculiar to one slice


def highlights(report: Report) -> Highlights:
    return Highlights(_changed(report), _concentration(report))


def _changed(report: Report) -> list[Theme]:
    changes = report.changes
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
