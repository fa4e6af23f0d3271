"""Which of a checkpoint's labels are good and which bad, and what it says of a plain statement."""

from dataclasses import dataclass

import numpy as np

from han import labels
from han.explain.classifier import Classifier
from han.explain.records import Floats
from han.report.themes.grammar import PROBES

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
_LEAST_MARGIN = 0.45


@dataclass(frozen=True)
class Sides:
    values: Floats  # (labels,) from -1 for the worst to 1 for the best
    plain: float  # the value of a typical plain statement
    margin: float  # how far from it a verdict must lie to be an opinion

    def stance(self, probabilities: Floats) -> Floats:
        """Below -1 is a complaint, and above 1 is praise."""
        return _from_plain(probabilities @ self.values, self.plain) / self.margin


def _from_plain(values: Floats, plain: float) -> Floats:
    """As a share of the way from a plain statement to the worst label, or the best."""
    return np.asarray((values - plain) / np.where(values < plain, 1 + plain, 1 - plain), float)


def find_sides(model: Classifier) -> Sides | None:
    """None where the labels have no good and bad side, as topics have none."""
    good, bad, plain = (_verdicts(model, PROBES[kind]) for kind in ("good", "bad", "plain"))
    moved = np.median(good, axis=0) - np.median(bad, axis=0) if len(good) and len(bad) else None
    values = _values(model, moved)
    if values is None:
        return None
    if len(plain) < 5:
        return Sides(values, 0.0, 0.5)
    centre = float(np.clip(np.median(plain @ values), -0.5, 0.5))
    spread = np.median(np.abs(_from_plain(plain @ values, centre)))
    return Sides(values, centre, float(np.clip(1.5 * spread, _LEAST_MARGIN, 0.6)))


def _verdicts(model: Classifier, texts: list[str]) -> Floats:
    results = model.explain_many(texts)
    return np.array([list(each.probabilities.values()) for each in results if each.readable])


def _values(model: Classifier, moved: Floats | None) -> Floats | None:
    """By the labels' names; else by `moved`, what each gains from the bad probes to the good."""
    keys = [labels.key(label) for label in model.labels]
    named = [_NAMED.get(key.removeprefix("very ")) for key in keys]
    if None not in named and {-1, 1} <= set(named):
        return np.array(named, dtype=float)
    told_apart = moved is not None and moved.clip(0).sum() >= _TOLD_APART
    try:
        ranks = np.argsort(np.argsort([float(key) for key in keys]))
    except ValueError:
        return moved / np.abs(moved).max() if moved is not None and told_apart else None
    values = 2 * ranks / (len(ranks) - 1) - 1
    if moved is not None and told_apart and abs(moved @ values) >= 1:
        return values * np.sign(moved @ values)  # in some schools' grades, 1 is the best
    return values if model.label_names == labels.display_names(model.labels, "stars") else None
