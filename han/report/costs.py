"""What a complaint costs a review: by the file's stars, or else by the model's breakdowns."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import stdtrit

from han.errors import TooMuchWorkError
from han.explain.records import Floats, Integers
from han.report.themes.space import sample
from han.report.themes.theme import Theme

_FEWEST_HELD = 5  # reviews, for a theme that is not listed to be held equal
_BROKEN_DOWN, _ORDERS = 8, 4  # reviews of each theme, and the orders of phrases in each


class Cost(NamedTuple):
    stars: float  # below 0 for a loss
    interval: tuple[float, float]  # 95%


def from_stars(
    themes: Sequence[Theme], others: Sequence[Theme], stars: Floats
) -> list[Cost | None]:
    """A least-squares fit of the stars to all the themes at once. NaN leaves a review out.

    A clause that one of `themes` holds does not count again for one of the `others`.
    """
    clauses, rated = themes[0].analysis.clauses, np.flatnonzero(~np.isnan(stars))
    taken = np.concatenate([theme.clauses for theme in themes])
    held = (np.unique(clauses.rows[np.setdiff1d(each.clauses, taken)]) for each in others)
    members = [*(t.rows for t in themes), *(x for x in held if len(x) >= _FEWEST_HELD), rated]
    x, y = _indicators(members, len(stars))[rated], stars[rated] - stars[rated].mean()
    gram, free = (x.T @ x).toarray(), max(len(y) - len(members), 1)
    # A slight ridge gives an answer, with a wide interval, for themes that always come together.
    inverse = np.linalg.inv(gram + 0.05 * np.eye(len(members)))
    slopes = inverse @ (x.T @ y)
    squares = (y - x @ slopes) ** 2 * len(y) / free  # (reviews,)
    # Angry reviews vary more than others, so take the larger of the plain and the robust variance.
    robust = inverse @ (x.T @ x.multiply(squares[:, None])).toarray() @ inverse
    variances = np.maximum(squares.mean() * inverse.diagonal(), robust.diagonal())
    return [
        _cost(slopes[at], variances[at], free) if 0 < gram[at, at] < len(y) else None
        for at in range(len(themes))
    ]


def _indicators(members: list[Integers], reviews: int) -> sparse.csr_array:
    """(reviews, themes)"""
    rows, starts = np.concatenate(members), np.cumsum([0, *map(len, members)])
    return sparse.csc_array((np.ones(len(rows)), rows, starts), (reviews, len(members))).tocsr()


def from_breakdowns(theme: Theme) -> Cost | None:
    """The mean value of its clauses, in a few of its reviews."""
    clauses, said, values = theme.analysis.clauses, theme.by_row(), []
    for row in sample(theme.rows, _BROKEN_DOWN).tolist():
        review = clauses.reviews[row]
        inside = np.zeros(len(review))
        for text in said[row]:
            inside[review.find(text) :][: len(text)] = 1
        with suppress(TooMuchWorkError):
            phrases = clauses.model.breakdown(review, samples=_ORDERS).phrases
            values.append(
                sum(each.value * inside[each.start : each.end].mean() for each in phrases)
            )
    if len(values) < 2:
        return None
    return _cost(np.mean(values), np.var(values, ddof=1) / len(values), len(values) - 1)


def _cost(mean: float, variance: float, free: int) -> Cost:
    reach = float(stdtrit(free, 0.975) * variance**0.5)
    return Cost(float(mean), (float(mean) - reach, float(mean) + reach))
