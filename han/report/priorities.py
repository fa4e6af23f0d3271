"""Which complaints a report lists, and in what order: what to fix first."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from han.explain.records import Floats
from han.report.costs import Cost, from_breakdowns, from_stars
from han.report.themes.clauses import Mask
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme

_ANGRY = 8  # the reviews that an angry one is worth, if no listed complaint holds it yet
_LEFT, _MOST = 0.2, 25  # unasked, the list grows while this share of them is left, to this length


def angry_reviews(findings: Findings, stars: Floats | None) -> Mask:
    """Those with two stars of five or four of ten at most, or else those that are judged bad."""
    if stars is None:
        return np.asarray(findings.judged & findings.compared_labels[findings.clauses.verdicts])
    return np.asarray(findings.judged & (stars <= (2 if np.nanmax(stars) <= 5 else 4)))


def worth_listing(
    findings: Findings, both: Mask, angry: Mask, changed: Collection[Theme]
) -> list[Theme]:
    """Those that changed, the commonest, and then those that speak for the most angry reviews."""
    sizes = {theme: theme.within(both).distinct for theme in findings.all_complaints}
    rest = sorted(filter(sizes.get, sizes), key=lambda theme: (theme not in changed, -sizes[theme]))
    clauses, listed = findings.clauses, list[Theme]()
    left = angry & (clauses.originals == np.arange(len(angry)))
    allowed = _LEFT * left.sum()
    while rest and len(listed) < (findings.choices.top or _MOST):
        best = rest[0]
        if len(listed) >= findings.top:
            best = max(rest, key=lambda theme: left[theme.rows].sum())
            if left.sum() <= allowed or left[best.rows].sum() < 2:
                break
        elif len(listed) >= findings.top * 2 / 3 and best not in changed:
            best = max(rest, key=lambda theme: sizes[theme] + _ANGRY * left[theme.rows].sum())
        rest.remove(best)
        listed.append(best)
        left[best.rows] = False
    return listed


def by_cost(
    findings: Findings, listed: list[Theme], both: Mask, stars: Floats | None
) -> tuple[Findings, dict[Theme, Cost]]:
    """With these complaints, the one that costs the most stars in all first."""
    tracked = [[theme] for theme in findings.defined if theme.section.sign < 0]
    costs = dict[Theme, Cost]()
    if stars is not None:
        stars = np.where(both & findings.clauses.predictions.has_verdict, stars, np.nan)
        others = [theme.within(both) for theme in findings.found]
    for themes in filter(None, [listed, *tracked]):
        pooled = [theme.within(both) for theme in themes]
        found = map(from_breakdowns, pooled) if stars is None else from_stars(pooled, others, stars)
        costs |= {theme: cost for theme, cost in zip(themes, found, strict=True) if cost}
    totals = {theme: cost.stars * theme.distinct for theme, cost in costs.items()}
    listed = sorted(listed, key=lambda theme: totals.get(theme, 0))
    return replace(findings, complaints=listed), costs
