"""A file's report: its themes, and what the other columns add to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from han import labels
from han.errors import HanError
from han.explain import Explanation
from han.report import costs, slices, trend
from han.report.columns import Columns, Only
from han.report.themes.analysis import COMPLAINTS, Analysis
from han.report.themes.definitions import Definition
from han.report.themes.findings import find_themes
from han.report.themes.theme import Quote, Theme

_DUPLICATES = 10


@dataclass(frozen=True)
class Request:
    """What the user asks of a report. Columns are named exactly."""

    definitions: tuple[Definition, ...] = ()
    top: int | None = None  # themes on each side
    by: tuple[str, ...] = ()  # with none, the first few that hold dates or a few large groups
    only: tuple[Only, ...] = ()
    since: str = ""  # the first month of the later period, as "2024-03"

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.by, *(each.column for each in self.only)]))


class Report:
    def __init__(self, analysis: Analysis, columns: Columns, request: Request) -> None:
        self.request, self.columns, self.model = request, columns, analysis.clauses.model
        self._explained = dict[str, Explanation]()
        read = analysis.clauses.predictions.has_verdict
        if len(columns.numbers) != len(read):
            raise HanError("The file changed while it was being read. Run this again.")
        own, earlier = columns.select(request.only)
        findings = find_themes(analysis, request.definitions, own, request.top)
        self.trend = trend.find_trend(columns, request.by, findings.judged, request.since)
        periods = self.trend.periods if self.trend else ()
        if columns.earlier:
            periods = earlier & read, findings.judged
            if not periods[0].any():
                raise HanError(f"{columns.earlier} has no review to compare these with.")

        self.angry, both = costs.angry_reviews(findings, columns.stars), own | earlier
        changes = trend.changes(findings.shown(COMPLAINTS), periods)
        changed = [theme for theme, change in changes.items() if change.direction]
        listed = costs.worth_listing(findings, both, self.angry, changed, exactly=request.top)
        keys = {each.key for each in request.definitions}
        self._own = [theme for theme in findings.found if (theme.among, theme.name) in keys]
        if not request.top:
            named = (t for t in findings.shown(COMPLAINTS) if t in self._own and t not in listed)
            listed += [theme for theme in named if theme.within(both).count]
        self.costs = costs.costs(findings, listed, both, columns.stars)
        listed.sort(key=lambda t: self.costs[t].stars * t.distinct if t in self.costs else 0)
        self.findings = replace(findings, complaints=listed)
        self.changes = trend.changes(self.findings.themes, periods)
        self.slicings = slices.slicings(columns, self.findings, request.by)

        complained = (t.rows for t in self.findings.themes if t.section.sign < 0)
        self.unlisted = sorted(set(np.flatnonzero(self.angry).tolist()).difference(*complained))
        self.scores, self.withheld = self._scores()

    def definitions(self) -> list[Definition]:
        """What gives another file these themes: the listed, the hidden and the user's own."""
        kept = (t for t in self.findings.found if t in self.findings.themes or t in self._own)
        return [
            x for theme in kept for x in theme.definitions(None if theme.hidden else theme.name)
        ]

    def explain(self, quotes: Sequence[Quote]) -> list[Explanation]:
        """Each is read alone, as it was when it was judged. Many at once are quicker."""
        new = [text for _, text in quotes if text not in self._explained]
        self._explained.update(zip(new, self.model.explain_many(new, verbatim=True), strict=True))
        return [self._explained[text] for _, text in quotes]

    def rating(self, theme: Theme) -> dict[str, float] | None:
        """The mean stars of the reviews with it, and without."""
        if (stars := self.columns.stars) is None:
            return None
        rated, inside = self.findings.judged & ~np.isnan(stars), np.zeros(len(stars), bool)
        inside[theme.rows] = True
        parts = {"with": stars[rated & inside], "without": stars[rated & ~inside]}
        return {x: float(parts[x].mean()) for x in parts} if all(map(len, parts.values())) else None

    @property
    def most_repeated(self) -> list[dict[str, Any]]:
        clauses, rows = self.findings.clauses, np.flatnonzero(self.findings.selected)
        copies = np.bincount(firsts := clauses.originals[rows])
        return [
            {"text": clauses.reviews[first], "rows": rows[firsts == first].tolist()}
            for first in np.argsort(-copies, kind="stable")[:_DUPLICATES]
            if copies[first] > 1
        ]

    def _scores(self) -> tuple[dict[str, Any] | None, str]:
        """Those of `han evaluate`, or else why the file's labels give none."""
        typed = np.where(self.findings.selected, np.array(self.columns.labels, object), "").tolist()
        try:
            return self.findings.clauses.predictions.scored_by(typed).summary, ""
        except labels.UnknownLabelsError as error:
            return None, error.cause
