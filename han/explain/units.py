"""How a rating is shown: in stars, or in points of a probability."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from han.explain.records import Findings
from han.models.rating import find_rating


class Units(NamedTuple):
    """Figures compute on a rating scaled from 0 (the worst) to 1, and show it in these."""

    name: str
    lowest: float
    span: float  # what is shown, from the worst rating to the best
    digits: int

    def scaled(self, change: float) -> float:
        """From the rating's own values: stars, or a probability."""
        return change if self.name == POINTS.name else change / self.span

    def shown(self, change: float) -> float:
        return self.span * self.scaled(change)

    def place(self, rating: float) -> float:
        return self.scaled(rating - self.lowest)


POINTS = Units("points", 0, 100, 0)


def units_of(result: Findings) -> Units:
    values = (result.label_values or {}).values()
    low, high = min(values, default=0), max(values, default=1)
    return POINTS if low == high or 0 <= low < high <= 1 else Units("stars", low, high - low, 1)


def values_by_name(label_names: Mapping[str, str]) -> dict[str, float] | None:
    """Where there is no model to ask, only names such as "negative" or "4 stars" give an order."""
    found = len(label_names) > 1 and find_rating(label_names, lambda _: np.empty(0), True)
    return dict(zip(label_names, found.values.tolist(), strict=True)) if found else None
