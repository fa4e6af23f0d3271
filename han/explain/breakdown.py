"""The Shapley value of each phrase: what it adds to the score, averaged over all orders.

With few phrases every subset is read, and the values are exact. With more, a sample is read. Among
subsets of k phrases, let slope_i(k) be what phrase i adds beyond an average phrase. Then

    value_i = (score of all - score of none) / n + the mean of slope_i(k) over k = 1 .. n - 1

A phrase counts for less in a crowd, so slope_i(k) = a_i + b_i / k^0.75 is fitted by least squares.
With b = 0 this would be KernelSHAP (Lundberg and Lee, 2017). The values always add up, and are
exact for a model that adds up fixed weights.

Shapes: n phrases, V variants.
"""

from math import comb

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Score
from han.models.arrays import Floats, Mask

MAX_PHRASES = 600
_SAMPLES = 2**10  # variants, which are all those of ten phrases
_USUAL_EACH, _FEWEST_EACH = 5, 4  # variants for each phrase
_FADING, _SHRINKING = 0.75, 50  # both chosen on validation reviews, against larger samples


def variant_count(phrases: int, samples: int | None, budget: int) -> int:
    """By default, a quarter of the model's budget at most, since a breakdown follows the typing."""
    if phrases > MAX_PHRASES:
        raise TooMuchWorkError(
            f"A breakdown takes up to {MAX_PHRASES} phrases, and this text has {phrases:,}. "
            "Try a part of it."
        )
    usual = max(_SAMPLES, _USUAL_EACH * phrases)
    wanted = max(samples or min(usual, budget // 4), _FEWEST_EACH * phrases + 8)
    wanted = min(wanted, 1 << phrases)
    if wanted * phrases > (most := 4 * _USUAL_EACH * MAX_PHRASES**2):
        raise TooMuchWorkError(f"This text's breakdown takes up to {most // phrases:,} samples.")
    return wanted


def shapley_values(score: Score, n: int, count: int, seed: int) -> tuple[float, float, Floats]:
    """The score of no phrase, the score of all, and the n values, from `count` variants."""
    if count == 2**n:
        subsets = np.arange(count)[:, None] >> np.arange(n) & 1 > 0  # (V, n)
        scores, sizes = score(subsets), subsets.sum(axis=1, keepdims=True)
        chances = np.array([1 / (n * comb(n - 1, k)) for k in range(n)] + [0])  # of k before one
        values = scores @ np.where(subsets, chances[sizes - 1], -chances[sizes])
        return float(scores[0]), float(scores[-1]), values
    subsets, shares = _sample(n, count - 2 - n, np.random.default_rng(seed))
    scores = score(np.vstack([np.zeros(n, bool), np.ones(n, bool), subsets]))
    none, whole, even = scores[0], scores[1], (scores[1] - scores[0]) / n
    beyond_even = scores[2:] - none - even * subsets.sum(axis=1)
    return float(none), float(whole), even + _mean_slopes(subsets, beyond_even, shares)


def _sample(n: int, count: int, random: np.random.Generator) -> tuple[Mask, Floats]:
    """Each phrase alone, and `count` larger subsets; and each one's share of those of its size.

    Small subsets come most often: they are quick to read, and a phrase does most in them.
    """
    chances = 1 / np.arange(2, n)
    chances /= chances.sum()
    sizes = 2 + chances.cumsum().searchsorted((np.arange(count) + 0.5) / count)
    drawn = random.permuted(np.arange(n) < sizes[:, None], axis=1)
    # A subset that is drawn twice counts once, so a size that is drawn in full is exact.
    _, which, repeats = np.unique(
        np.packbits(drawn, 1), axis=0, return_inverse=True, return_counts=True
    )
    once = 1 / repeats[which.ravel()]
    once *= np.bincount(sizes)[sizes] / np.bincount(sizes, once)[sizes]
    shares = np.concatenate([np.full(n, 1 / n), once / (count * chances[sizes - 2])])
    return np.vstack([np.eye(n, dtype=bool), drawn]), shares


def _mean_slopes(subsets: Mask, scores: Floats, shares: Floats) -> Floats:
    n, k = subsets.shape[1], subsets.sum(axis=1, keepdims=True)
    centred = subsets - k / n
    terms = np.hstack([centred, centred * k**-_FADING, k**0, k / n, 1 / k, np.log(k)])
    weights = shares / (k * (n - k)).ravel()  # the Shapley kernel
    normal, wanted = (terms.T * weights) @ terms, (scores * weights) @ terms
    # Slopes sum to 0, so the equations leave their mean open. The smallest ridge closes it.
    ridge = np.full(len(normal), 1e-12)
    misses = scores - terms @ np.linalg.solve(normal + np.diag(ridge), wanted)
    # The a's are the noisiest. They shrink as far as the fit is poor and the sample small.
    spread = np.cov(scores, aweights=weights, ddof=0) + 1e-20
    unexplained = np.average(misses**2, weights=weights) / spread
    ridge[:n] += normal.diagonal()[:n] * unexplained * _SHRINKING * (n / len(scores)) ** 2
    fit = np.linalg.solve(normal + np.diag(ridge), wanted)
    slopes = fit[:n] + fit[n : 2 * n] * np.mean(np.arange(1, n) ** -_FADING)
    return np.asarray(slopes - slopes.mean())
