"""The methods' scores over many reviews: their means with intervals, and a row for each."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any

import numpy as np

from han.errors import EmptyTextError, HanError, TextTooLongError, TooMuchWorkError
from han.evaluation.faithfulness import PERCENTS, Marked, ReviewScores, score_review
from han.evaluation.results_csv import safe_cell
from han.explain.classifier import Classifier
from han.explain.records import RANDOM

MEASURES = ("comprehensiveness", "sufficiency")


def score_reviews(
    model: Classifier, reviews: Iterable[tuple[str, Marked | None]], methods: Sequence[str]
) -> list[ReviewScores]:
    """All methods are scored on the same reviews, so one that is too long for any is left out."""
    random, found = np.random.default_rng(0), []
    for row, (text, marked) in enumerate(reviews):
        with suppress(EmptyTextError, TextTooLongError, TooMuchWorkError):
            found.append(score_review(model, row, text, marked, methods, random))
    return found


def faithfulness(reviews: Sequence[ReviewScores], tried: int) -> dict[str, Any]:
    if not reviews:
        raise HanError("Every review in the sample is empty, or too long for the methods.")
    probability = float(np.mean([each.probability for each in reviews]))
    found: dict[str, Any] = {measure: {} for measure in MEASURES}
    for measure in MEASURES:
        for method in reviews[0].methods:
            table = np.array([getattr(each.methods[method], measure) for each in reviews])
            by_fraction = {"by_fraction": table.mean(axis=0).tolist()}
            found[measure][method] = _mean(table.mean(axis=1).tolist()) | by_fraction
    return {
        "count": len(reviews),
        "skipped": tried - len(reviews),
        "probability": probability,
        "fractions": [percent / 100 for percent in PERCENTS],
        **found,
        "agreement": [
            {"methods": list(pair)} | _mean(each.agreement[pair] for each in reviews)
            for pair in reviews[0].agreement
        ],
    }


def plausibility(reviews: Sequence[ReviewScores], tried: int) -> dict[str, Any]:
    reviews = [each for each in reviews if each.methods[RANDOM].auc is not None]
    if not reviews:
        raise HanError("Every marked review is too long for the methods.")
    areas = {m: _mean(each.methods[m].auc for each in reviews) for m in reviews[0].methods}
    return {"count": len(reviews), "skipped": tried - len(reviews), "auc_by_method": areas}


def _mean(values: Iterable[float | None]) -> dict[str, Any]:
    """With Student's 95% interval. Either is None where there are too few values."""
    from scipy import stats

    known = [each for each in values if each is not None]
    if len(known) < 2:
        return {"mean": known[0] if known else None, "interval": None}
    mean, reach = np.mean(known), stats.t.ppf(0.975, len(known) - 1) * stats.sem(known)
    return {"mean": float(mean), "interval": [float(mean - reach), float(mean + reach)]}


def write_rows(
    file: IO[str], scores: Iterable[tuple[str, Sequence[ReviewScores]]], delimiter: str
) -> None:
    """A CSV row for each checkpoint, review and method."""
    writer = csv.writer(file, delimiter=delimiter)
    review = ["checkpoint", "row", "method", "words", "prediction", "probability"]
    parts = [f"{measure}_{percent}" for measure in MEASURES for percent in PERCENTS]
    writer.writerow([*review, *MEASURES, "auc", *parts])
    for checkpoint, reviews in scores:
        for each in reviews:
            for method, found in each.methods.items():
                falls = np.array([found.comprehensiveness, found.sufficiency])
                numbers = [each.probability, *falls.mean(axis=1), found.auc, *falls.ravel()]
                names = [safe_cell(checkpoint), each.row, method, each.words, safe_cell(each.label)]
                writer.writerow(names + ["" if x is None else f"{x:.6f}" for x in numbers])
