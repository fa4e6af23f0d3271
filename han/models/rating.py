"""The order of a model's labels, from bad to good, which gives it a rating."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from han import labels, locations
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


def find_rating(
    names: Mapping[str, str], verdicts: Callable[[Sequence[str]], Floats]
) -> Rating | None:
    """By the labels' names, or else by the verdicts on plainly good and bad texts.

    None where the labels have no good and bad side, as topics have none.
    """
    keys = [labels.key(label) for label in names]
    named = [_NAMED.get(key.removeprefix("very "), np.nan) * (1 + ("very" in key)) for key in keys]
    if np.min(named) < 0 < np.max(named):  # which a NaN makes false
        return Rating(np.array(named) / np.abs(named).max() / 2 + 0.5)
    numbers, stars = _numbers(keys), all(re.search(r"\d stars?$", each) for each in names.values())
    good, bad = verdicts(PROBES["good"]), verdicts(PROBES["bad"])
    moved = np.median(good, axis=0) - np.median(bad, axis=0) if len(good) and len(bad) else None
    if moved is None or moved.clip(0).sum() < _TOLD_APART:
        return _rising(numbers, stars) if numbers is not None and stars else None
    if numbers is None:
        return Rating((moved / np.abs(moved).max()).round(1) / 2 + 0.5)
    direction = moved @ (2 * _rising(numbers, False).values - 1)
    if direction <= -1:  # in some schools' grades, 1 is the best
        return _rising(-numbers, False)
    return _rising(numbers, stars) if direction >= 1 or stars else None


def _numbers(keys: list[str]) -> Floats | None:
    try:
        return np.array([float(key) for key in keys])
    except ValueError:
        return None


def _rising(numbers: Floats, stars: bool) -> Rating:
    ranks = numbers.argsort().argsort()
    return Rating(numbers if stars and len(numbers) > 2 else ranks / (len(ranks) - 1))
