"""Deletion curves: a ranking is faithful if the verdict falls fast without its top words."""

from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from han.errors import HanError
from han.explain import Explanation
from han.explain.records import ATTENTION, RANDOM, DeletionCurves, Effects
from han.models.arrays import Floats, Mask

_POINTS = 12
_RANDOM_ORDERS = 5


def top_words(scores: Floats, counts: ArrayLike) -> Mask:
    """(..., words) -> (..., counts, words): whether a word is among so many of the highest."""
    places = np.argsort(-scores, axis=-1, kind="stable").argsort(axis=-1)
    return places[..., None, :] < np.asarray(counts)[:, None]


def rankings_of(
    result: Explanation, rankings: Iterable[str | Effects], label: str | None
) -> tuple[dict[str, Floats], str]:
    """Each method's scores for the words that were read, and the one label that they are on."""
    scores = {}
    for each in [rankings] if isinstance(rankings, str | Effects) else rankings:
        if isinstance(each, Effects):
            if each.label != (label := label or each.label):
                raise HanError(f'Some effects are on "{each.label}", not on "{label}".')
            scores[each.method] = result.with_effects(each).flat_effects[1][result.kept]
        elif each != ATTENTION:
            raise HanError(f'A ranking is "attention" or model.effects(text), not {each!r:.40}.')
        elif result.has_attention:
            scores[ATTENTION] = result.shades[result.kept]
    return scores, label or result.label


def deletion_curves(
    label: str, words: int, rankings: Mapping[str, Floats], read: Callable[[Mask], Floats]
) -> DeletionCurves:
    """Up to half of the words, in small steps at first. `read` gives P(label) for each mask."""
    removed = np.unique(np.ceil(words // 2 * np.linspace(0, 1, _POINTS + 1) ** 2)).astype(int)
    noise = np.random.default_rng(0).random((_RANDOM_ORDERS, words))
    kept = ~top_words(np.vstack([*rankings.values(), noise]), removed)
    p = read(np.concatenate(kept)).reshape(len(kept), -1)
    rows = [*p[: len(rankings)], p[len(rankings) :].mean(axis=0)]
    curves = dict(zip([*rankings, RANDOM], (tuple(row.tolist()) for row in rows), strict=True))
    return DeletionCurves(label, tuple(removed.tolist()), curves)
