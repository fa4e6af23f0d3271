"""Is the heatmap true? Every method and a random ranking, scored on one review.

Comprehensiveness and sufficiency (DeYoung et al., 2020) ask whether a method's top words decide
the verdict. The match with people's marks asks whether they are the words that a reader would pick.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from han.explain import Explanation
from han.explain.agreement import rank_correlation
from han.explain.classifier import Classifier
from han.explain.deletion import top_words
from han.explain.records import ATTENTION, RANDOM
from han.models.arrays import Floats

PERCENTS = (1, 5, 10, 20, 50)  # of a review's words; these are ERASER's
_RANDOM_DRAWS = 5  # one random ranking would be noisy

Marked = NDArray[np.bool_]  # for each piece of text.split(), whether most annotators marked it


@dataclass(frozen=True)
class MethodScores:
    comprehensiveness: Floats  # for each of PERCENTS, the fall in P(label) without the top words
    sufficiency: Floats  # likewise, the fall with only them
    auc: float | None  # the chance that a marked word outranks an unmarked one


@dataclass(frozen=True)
class ReviewScores:
    row: int
    words: int
    label: str  # the predicted one
    probability: float
    methods: dict[str, MethodScores]
    agreement: dict[tuple[str, str], float | None]  # Spearman's correlation


def score_review(
    model: Classifier,
    row: int,
    text: str,
    marked: Marked | None,
    methods: Sequence[str],
    random: np.random.Generator,
) -> ReviewScores:
    """A text that is past any method's limit is refused before any work."""
    for method in methods:
        model.check_limit(text, method)
    result = model.explain(text)
    rankings = {method: _ranking(model, result, method) for method in methods}
    words, whole = len(result.shades), result.probabilities[result.label]
    draws = {method: scores[None] for method, scores in rankings.items()}
    draws[RANDOM] = random.random((_RANDOM_DRAWS, words))

    counts = -(-words * np.array(PERCENTS) // 100)  # rounded up, so never 0
    top = top_words(np.concatenate(list(draws.values())), counts)  # (draws, percents, words)
    after = model.read_variants(text, np.stack([~top, top]).reshape(-1, words))
    falls = (whole - after[:, model.labels.index(result.label)]).reshape(2, *top.shape[:2])
    by_method = np.split(falls, range(1, len(draws)), axis=1)  # random's draws come last
    scores = {}
    for method, fall in zip(draws, by_method, strict=True):
        without, alone = fall.mean(axis=1)
        scores[method] = MethodScores(without, alone, _auc(result, draws[method], marked))
    agreement = {pair: _agreement(rankings, *pair) for pair in combinations(methods, 2)}
    return ReviewScores(row, words, result.label, whole, scores, agreement)


def _ranking(model: Classifier, result: Explanation, method: str) -> Floats:
    if method == ATTENTION:
        return result.shades
    return np.concatenate(model.effects(result.text, method=method).words)


def _agreement(rankings: dict[str, Floats], first: str, second: str) -> float | None:
    """Attention has no sign, so it is set against the size of each word's effect."""
    pair = np.array([rankings[first], rankings[second]])
    return rank_correlation(*(np.abs(pair) if ATTENTION in (first, second) else pair))


def _auc(result: Explanation, draws: Floats, marked: Marked | None) -> float | None:
    """A piece of `text.split()` may be several of our words ("good!"), and takes the highest."""
    from scipy.stats import mannwhitneyu

    if marked is None or marked.all() or not marked.any():
        return None
    starts = [piece.start() for piece in re.finditer(r"\S+", result.text)]
    pooled = np.full((len(starts), len(draws)), draws.min() - 1)
    np.maximum.at(pooled, np.searchsorted(starts, result.spans[:, 0], "right") - 1, draws.T)
    wins = mannwhitneyu(pooled[marked], pooled[~marked], method="asymptotic").statistic
    return float(wins.mean() / (marked.sum() * (~marked).sum()))
