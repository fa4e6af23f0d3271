"""Which of a checkpoint's labels are good and which bad, and what it says of a plain statement."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from han.explain.classifier import Classifier
from han.models.arrays import Floats
from han.models.rating import PROBES

_LEAST_MARGIN = 0.45


@dataclass(frozen=True)
class Sides:
    model: Classifier
    values: Floats  # (labels,) from -1 for the worst to 1 for the best
    plain: float  # the value of a typical plain statement
    margin: float  # how far from it a verdict must lie to be an opinion

    def stances(self, texts: Sequence[str]) -> Floats:
        """Below -1 is a complaint, and above 1 is praise."""
        return self.of(self.model.predict_proba(texts, verbatim=True))

    def of(self, probabilities: Floats) -> Floats:
        return _from_plain(probabilities @ self.values, self.plain) / self.margin


def _from_plain(values: Floats, plain: float) -> Floats:
    """As a share of the way from a plain statement to the worst label, or the best."""
    return np.asarray((values - plain) / np.where(values < plain, 1 + plain, 1 - plain), float)


def find_sides(model: Classifier) -> Sides | None:
    """None where the labels have no good and bad side, as topics have none."""
    if model.rating is None:
        return None
    values, plain = 2 * model.rating.scaled - 1, model.readable_verdicts(PROBES["plain"])
    if len(plain) < 5:
        return Sides(model, values, 0.0, 0.5)
    centre = float(np.clip(np.median(plain @ values), -0.5, 0.5))
    spread = np.median(np.abs(_from_plain(plain @ values, centre)))
    return Sides(model, values, centre, float(np.clip(1.5 * spread, _LEAST_MARGIN, 0.6)))
