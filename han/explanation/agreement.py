"""How far two rankings of a text's words agree."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from han.explanation.records import ExplanationData, Floats

TOP = 5


@dataclass(frozen=True)
class Agreement:
    """Between two rankings of the same words."""

    first: str
    second: str
    rank_correlation: float | None  # Spearman's; None where a side is flat or has no attention
    top: int  # how many of each side's top words were compared
    shared: tuple[str, ...]  # those that both have
    first_favours: str | None  # the word where the first side leads by most
    second_favours: str | None


def ranks(values: ArrayLike) -> NDArray[np.float64]:
    """Ranks from 1, with ties sharing their mean."""
    _, groups, sizes = np.unique(np.asarray(values), return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[groups], dtype=np.float64)


def rank_correlation(first: ArrayLike, second: ArrayLike) -> float | None:
    """Spearman's correlation, or None where a side has nothing to rank."""
    a, b = ranks(first), ranks(second)
    if len(a) < 2 or a.std() == 0 or b.std() == 0:
        return None
    return float(np.corrcoef(a, b)[0, 1])


def shares(result: ExplanationData, over: ExplanationData) -> Floats:
    """Shades that sum to 1, on the words of `over`: each is spread evenly over its characters."""
    own = result.shades / max(float(result.shades.sum()), 1e-12)
    if np.array_equal(result.spans, over.spans):
        return own
    totals = np.repeat(np.concatenate([[0], np.cumsum(own)]), 2)[1:-1]
    return np.asarray(np.diff(np.interp(over.spans, result.edges, totals)).ravel(), float)


def attention_agreement(first: ExplanationData, second: ExplanationData) -> Agreement:
    names = first.checkpoint, second.checkpoint
    if not (first.has_attention and second.has_attention):
        return Agreement(*names, None, 0, (), None, None)
    return _agreement(names, first, shares(second, first))


def effect_agreement(result: ExplanationData) -> Agreement:
    """Attention has no sign, so it is set against the size of each word's effect."""
    sizes = np.abs(result.flat_effects[1])
    return _agreement(("attention", "effect"), result, sizes / max(sizes.sum(), 1e-12))


def _agreement(names: tuple[str, str], result: ExplanationData, other: Floats) -> Agreement:
    words = np.flatnonzero(result.kept)
    a, b = shares(result, result)[words], other[words]
    top = min(TOP, len(words) // 2)
    tops = [np.argsort(-side, kind="stable")[:top].tolist() for side in (a, b)]
    shared = tuple(result.word_text(words[index]) for index in tops[0] if index in tops[1])

    def favourite(lead: Floats) -> str | None:
        return result.word_text(words[lead.argmax()]) if lead.max(initial=0) > 1e-6 else None

    return Agreement(
        *names, rank_correlation(a, b), top, shared, favourite(a - b), favourite(b - a)
    )
