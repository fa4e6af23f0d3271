"""Deletion curves: a ranking is faithful if the verdict falls fast without its top words."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from han.errors import HanError
from han.explain import Explanation
from han.explain.methods.method import Score
from han.explain.records import ATTENTION, RANDOM, DeletionCurves, Effects, Target
from han.models.arrays import Floats, Mask

_POINTS = 12
_RANDOM_ORDERS = 5


def top_words(scores: Floats, counts: ArrayLike) -> Mask:
    """(..., words) -> (..., counts, words): whether a word is among so many of the highest."""
    places = np.argsort(-scores, axis=-1, kind="stable").argsort(axis=-1)
    return places[..., None, :] < np.asarray(counts)[:, None]


def rankings_of(result: Explanation, rankings: Iterable[str | Effects]) -> dict[str, Floats]:
    """Each method's scores for the words that are not struck out."""
    scores = {}
    for each in rankings:
        if isinstance(each, Effects):
            scores[each.method] = result.with_effects(each).flat_effects.words[result.kept]
        elif each != ATTENTION:
            raise HanError(f'A ranking is "attention" or model.effects(text), not {each!r:.40}.')
        elif result.has_attention:
            scores[ATTENTION] = result.shades[result.kept]
    return scores


def deletion_curves(
    label: str, words: int, rankings: Mapping[str, Floats], score: Score, target: Target = None
) -> DeletionCurves:
    """Up to half of the words, in small steps at first."""
    removed = np.unique(np.ceil(words // 2 * np.linspace(0, 1, _POINTS + 1) ** 2)).astype(int)
    noise = np.random.default_rng(0).random((_RANDOM_ORDERS, words))
    kept = ~top_words(np.vstack([*rankings.values(), noise]), removed)
    p = score(np.concatenate(kept)).reshape(len(kept), -1)
    rows = [*p[: len(rankings)], p[len(rankings) :].mean(axis=0)]
    curves = dict(zip([*rankings, RANDOM], (tuple(row.tolist()) for row in rows), strict=True))
    return DeletionCurves(label, tuple(removed.tolist()), curves, target)
