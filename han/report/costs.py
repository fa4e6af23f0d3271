"""What to fix first: the complaints that are worth listing, and what each costs a review."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from han.errors import TooMuchWorkError
from han.models.arrays import Floats
from han.report.themes.analysis import COMPLAINTS
from han.report.themes.clauses import Mask
from han.report.themes.findings import Findings
from han.report.themes.space import sample
from han.report.themes.theme import Theme

_ANGRY = 8  # the reviews that an angry one is worth, if no listed complaint holds it yet
_LEFT, _MOST = 0.22, 20  # unasked, the list grows while this share of them is left, to this length
_FEWEST_HELD = 5  # reviews, for a theme that is not listed to be held equal
_BROKEN_DOWN = 8  # reviews of each theme


class Cost(NamedTuple):
    stars: float  # below 0 for a loss
    interval: tuple[float, float]  # 95%


def angry_reviews(findings: Findings, stars: Floats | None) -> Mask:
    """Those with two stars of five or four of ten at most, or else those that are judged bad."""
    bad = findings.compared_labels[findings.clauses.predictions.predicted]
    angry = bad if stars is None else stars <= (2 if np.nanmax(stars) <= 5 else 4)
    return np.asarray(angry & findings.judged & bool(findings.clauses.sides))


def worth_listing(
    findings: Findings, both: Mask, angry: Mask, changed: list[Theme], exactly: int | None
) -> list[Theme]:
    """Those that changed, the commonest, and then those that speak for the most angry reviews."""
    sizes = {theme: theme.within(both).distinct for theme in findings.shown(COMPLAINTS)}
    rest = sorted(filter(sizes.get, sizes), key=lambda theme: (theme not in changed, -sizes[theme]))
    left = angry & (findings.clauses.originals == np.arange(len(angry)))
    listed, allowed = list[Theme](), _LEFT * left.sum()
    while rest and len(listed) < (exactly or _MOST):
        best = rest[0]
        if len(listed) >= findings.top * 2 / 3 and best not in changed:
            worth = _ANGRY if len(listed) < findings.top else len(angry)
            best = max(rest, key=lambda theme: sizes[theme] + worth * left[theme.rows].sum())
        if len(listed) >= findings.top and (left.sum() <= allowed or left[best.rows].sum() < 2):
            break
        rest.remove(best)
        listed.append(best)
        left[best.rows] = False
    return listed


def costs(
    findings: Findings, listed: list[Theme], both: Mask, stars: Floats | None
) -> dict[Theme, Cost]:
    """Of the listed complaints and the tracked ones, in the reviews of both files."""
    tracked = [[each] for each in findings.found if not each.among and each.section.sign < 0]
    others, found = [t.within(both) for t in findings.found if t.among], dict[Theme, Cost]()
    for themes in filter(None, [listed, *tracked]):
        pooled = [theme.within(both) for theme in themes]
        each = map(_from_breakdowns, pooled) if stars is None else _fitted(pooled, others, stars)
        found |= {theme: cost for theme, cost in zip(themes, each, strict=True) if cost}
    return found


def _fitted(themes: list[Theme], others: list[Theme], stars: Floats) -> list[Cost | None]:
    """By least squares, on all the themes at once. A clause counts for one of them alone."""
    clauses, taken = themes[0].analysis.clauses, np.concatenate([t.clauses for t in themes])
    rated = np.flatnonzero(themes[0].selected & clauses.predictions.has_verdict & ~np.isnan(stars))
    held = (np.unique(clauses.rows[np.setdiff1d(each.clauses, taken)]) for each in others)
    members = [*(t.rows for t in themes), *(x for x in held if len(x) >= _FEWEST_HELD), rated]
    rows, starts = np.concatenate(members), np.cumsum([0, *map(len, members)])
    x = sparse.csc_array((np.ones(len(rows)), rows, starts), (len(stars), len(members)))[rated]
    y, free = stars[rated] - np.nanmean(stars), max(len(rated) - len(members), 1)
    # A slight ridge gives an answer, with a wide interval, for themes that always come together.
    inverse = np.linalg.inv((x.T @ x).toarray() + 0.05 * np.eye(len(members)))
    slopes = inverse @ (x.T @ y)
    squares = (y - x @ slopes) ** 2 * len(y) / free  # (reviews,)
    # Angry reviews vary more than others, so take the larger of the plain and the robust variance.
    robust = inverse @ (x.T @ x.multiply(squares[:, None])).toarray() @ inverse
    variances = np.maximum(squares.sum() / max(len(y), 1) * inverse.diagonal(), robust.diagonal())
    known = [0 < count < len(y) for count in x.sum(axis=0)[: len(themes)]]
    return [_cost(slopes[at], variances[at], free) if it else None for at, it in enumerate(known)]


def _from_breakdowns(theme: Theme) -> Cost | None:
    """The mean value of its clauses, in a few of its reviews."""
    clauses, said, values = theme.analysis.clauses, theme.by_row(), []
    for row in sample(theme.rows, _BROKEN_DOWN).tolist():
        inside = np.zeros(len(review := clauses.reviews[row]))
        for text in said[row]:
            inside[review.find(text) :][: len(text)] = 1
        with suppress(TooMuchWorkError):
            known = clauses.breakdowns
            known[row] = phrases = (
                known.get(row) or clauses.model.breakdown(review, samples=1).phrases
            )
            values.append(sum(x.value * inside[x.start : x.end].mean() for x in phrases))
    count = len(values)
    return _cost(np.mean(values), np.var(values) / (count - 1), count - 1) if count > 1 else None


def _cost(mean: float, variance: float, free: int) -> Cost:
    reach = special.stdtrit(free, 0.975) * variance**0.5
    return Cost(float(mean), (float(mean - reach), float(mean + reach)))
