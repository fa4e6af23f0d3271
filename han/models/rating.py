"""The order of a model's labels, from bad to good, which gives it a rating."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from han import labels, locations
from han.errors import HanError
from han.models.arrays import Floats

PROBES: dict[str, list[str]] = tomllib.loads(locations.asset("probes.toml"))
_NAMED = {
    name: value
    for value, names in (
        (-1, "negative neg bad poor unhappy dissatisfied 差评 负面"),
        (0, "neutral neu mixed 中评 中性"),
        (1, "positive pos good happy satisfied 好评 正面"),
    )
    for name in names.split()
}
_TOLD_APART = 0.7  # the probability that must move between the good probes and the bad


class Rating(NamedTuple):
    """A text's rating is its probabilities @ values."""

    values: Floats  # (labels,) stars, or else from 0 for the worst label to 1 for the best

    @property
    def scaled(self) -> Floats:
        """From 0 to 1, whatever the units."""
        return np.asarray((self.values - self.values.min()) / np.ptp(self.values))

    @property
    def pulls(self) -> Floats:
        """Above 0 for the labels of the good side, and below it for those of the bad."""
        return np.asarray(self.values - (self.values.min() + self.values.max()) / 2)


def find_rating(
    names: Mapping[str, str], verdicts: Callable[[Sequence[str]], Floats], trust_stars: bool
) -> Rating | None:
    """By the labels' names, or else by the verdicts on plainly good and bad texts.

    None where the labels have no good and bad side, as topics have none.
    """
    keys = [labels.key(label) for label in names]
    named = [_NAMED.get(key.removeprefix("very "), np.nan) * (1 + ("very" in key)) for key in keys]
    if np.min(named) < 0 < np.max(named):  # which a NaN makes false
        return Rating(np.array(named) / np.abs(named).max() / 2 + 0.5)
    numbers, stars = numbers_of(names), _stars(names)
    if stars and trust_stars:
        return stars
    good, bad = verdicts(PROBES["good"]), verdicts(PROBES["bad"])
    moved = np.median(good, axis=0) - np.median(bad, axis=0) if len(good) and len(bad) else None
    if moved is None or moved.clip(0).sum() < _TOLD_APART:
        return stars
    if numbers is not None:
        rising = _evenly(numbers)
        best, worst = rising.values[[moved.argmax(), moved.argmin()]]
        if worst < 0.5 < best:
            return stars or rising
        if best < 0.5 < worst:  # in some schools' grades, 1 is the best
            return _evenly(-numbers)
    shares = moved / np.where(moved > 0, moved.max(), -moved.min())  # from -1 to 1
    return stars or Rating((2 * shares).round() / 4 + 0.5)


def given_rating(names: Mapping[str, str], order: Sequence[str]) -> Rating:
    """`order` has the labels from the worst to the best."""
    if sorted(order) != sorted(names):
        raise HanError(f"The order names each label once, worst first: {labels.listing([*names])}.")
    rating, stars = _evenly(np.array([*map(order.index, names)])), _stars(names)
    return stars if stars and (_evenly(stars.values).values == rating.values).all() else rating


def numbers_of(names: Iterable[str]) -> Floats | None:
    """Of labels such as "4", "4 stars" and "LABEL_4"."""
    try:
        return np.array([float(labels.key(label).removeprefix("label_")) for label in names])
    except ValueError:
        return None


def _stars(names: Mapping[str, str]) -> Rating | None:
    numbers = numbers_of(names)
    if numbers is None or not all(re.search(r"\d stars?$", each) for each in names.values()):
        return None
    return Rating(numbers) if len(numbers) > 2 else _evenly(numbers)


def _evenly(numbers: Floats) -> Rating:
    return Rating(numbers.argsort().argsort() / (len(numbers) - 1))
