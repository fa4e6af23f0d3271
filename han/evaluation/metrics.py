"""Scores of a classifier."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

CALIBRATION_BINS = 10


def scores(labels: Sequence[str], probabilities: ArrayLike, classes: ArrayLike) -> dict[str, Any]:
    """`probabilities` is (rows, labels), and `classes` has the true class of each row."""
    table, truths = np.asarray(probabilities, dtype=float), np.asarray(classes, dtype=int)
    guesses, confidence, count = table.argmax(axis=1), table.max(axis=1), len(truths)
    confusion = np.zeros((len(labels), len(labels)), dtype=np.int64)  # (true, predicted)
    np.add.at(confusion, (truths, guesses), 1)
    right, true, predicted = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    occurs = true + predicted > 0
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    overconfidence = np.bincount(bins, confidence - (guesses == truths))
    return {
        "accuracy": float(right.sum() / count),
        "interval": list(wilson_interval(int(right.sum()), count)),
        "count": count,
        "macro_f1": float(np.mean(2 * right[occurs] / (true + predicted)[occurs])),
        "calibration_error": float(np.abs(overconfidence).sum() / count),
        "majority_baseline": float(true.max() / count),
        "labels": list(labels),
        "confusion": confusion.tolist(),
        "per_label": {
            label: {
                "precision": float(right[at] / predicted[at]) if predicted[at] else None,
                "recall": float(right[at] / true[at]) if true[at] else None,
                "count": int(true[at]),
            }
            for at, label in enumerate(labels)
        },
    }


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    from scipy.stats import binomtest

    low, high = binomtest(right, count).proportion_ci(0.95, method="wilson")
    return float(low), float(high)


def baseline_in_words(summary: dict[str, Any]) -> str:
    return f"majority baseline {summary['majority_baseline']:.1%}"
