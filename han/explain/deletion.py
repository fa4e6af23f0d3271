"""Deletion curves: a ranking is faithful if the verdict falls fast without its top words."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from han.errors import HanError
from han.explain import Explanation
from han.explain.inquiry import Inquiry
from han.explain.methods.method import Score
from han.explain.records import ATTENTION, RANDOM, DeletionCurves, Effects, Target
from han.models.arrays import Floats, Mask

_POINTS = 12
_RANDOM_ORDERS = 5


def top_words(scores: Floats, counts: ArrayLike) -> Mask:
    """(..., words) -> (..., counts, words): whether a word is among so many of the highest."""
    places = np.argsort(-scores, axis=-1, kind="stable").argsort(axis=-1)
    return places[..., None, :] < np.asarray(counts)[:, None]


def curves_of(
    inquiry: Inquiry,
    result: Explanation,
    rankings: Sequence[str | Effects],
    label: str | None,
    target: Target,
) -> DeletionCurves:
    """On the rating, they follow the side that the text is on, as its best words go."""
    first = next((each for each in rankings if isinstance(each, Effects)), None)
    if first and label is None and target is None:
        label, target = None if first.target else first.label, first.target
    label, weights = inquiry.target(label, target)
    on, side, words = (label, target), 1.0, len(inquiry.passage.spans)
    if target and (pulls := inquiry.pulls) is not None:
        side = np.sign(pulls[weights.argmax()])  # -1 where the text is on the bad side
        label, weights = inquiry.model.labels[pulls.argmax()], np.sign(pulls) / 2 + 0.5

    scores: dict[str, Floats] = {}
    for each in rankings:
        if isinstance(each, Effects):
            if (each.label, each.target) != on:
                theirs, ours = each.target or each.label, target or label
                raise HanError(f'Some effects are on "{theirs}", not on "{ours}".')
            if each.method in scores:
                raise HanError(f'Two rankings are by "{each.method}". Give one of each method.')
            values = result.with_effects(each).flat_effects.words
            scores[each.method] = side * values[result.kept][:words]
        elif each != ATTENTION:
            raise HanError(f'A ranking is "attention" or model.effects(text), not {each!r:.40}.')
        elif result.has_attention:
            scores[ATTENTION] = result.shades[result.kept][:words]
    return deletion_curves(
        label, words, scores, lambda kept: inquiry.read_all(kept) @ weights, target
    )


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
