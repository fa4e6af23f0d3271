"""Scores of a classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

CALIBRATION_BINS = 10


class Scores:
    """Accumulates predictions in constant memory."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = list(labels)
        self.confusion = np.zeros((len(labels), len(labels)), dtype=np.int64)  # (true, predicted)
        self._overconfidence = np.zeros(CALIBRATION_BINS)

    def add(self, probabilities: ArrayLike, classes: ArrayLike) -> "Scores":
        table = np.asarray(probabilities, dtype=float).reshape(-1, len(self.labels))
        true, predicted = np.asarray(classes, dtype=int), table.argmax(axis=1)
        confidence = table.max(axis=1)
        np.add.at(self.confusion, (true, predicted), 1)
        bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
        np.add.at(self._overconfidence, bins, confidence - (predicted == true))
        return self

    def summary(self) -> dict[str, Any]:
        count, right = int(self.confusion.sum()), self.confusion.diagonal()
        true, predicted = self.confusion.sum(axis=1), self.confusion.sum(axis=0)
        occurs = true + predicted > 0
        return {
            "accuracy": float(right.sum() / count),
            "interval": list(wilson_interval(int(right.sum()), count)),
            "count": count,
            "macro_f1": float(np.mean(2 * right[occurs] / (true + predicted)[occurs])),
            "calibration_error": float(np.abs(self._overconfidence).sum() / count),
            "majority_baseline": float(true.max() / count),
            "labels": self.labels,
            "confusion": self.confusion.tolist(),
            "per_label": {
                label: {
                    "precision": float(right[at] / predicted[at]) if predicted[at] else None,
                    "recall": float(right[at] / true[at]) if true[at] else None,
                    "count": int(true[at]),
                }
                for at, label in enumerate(self.labels)
            },
        }


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    from scipy.stats import binomtest

    low, high = binomtest(right, count).proportion_ci(0.95, method="wilson")
    return float(low), float(high)


def baseline_in_words(summary: dict[str, Any]) -> str:
    return f"majority baseline {summary['majority_baseline']:.1%}"
