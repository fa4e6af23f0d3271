"""How far two rankings of a text's words agree."""

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from han.explain.columns import Column
from han.explain.explanation_data import ExplanationData
from han.explain.records import Floats

TOP = 5


class Agreement(Struct, frozen=True):
    """Between two rankings of the same words."""

    first: str
    second: str
    rank_correlation: float | None  # Spearman's; None where a side is flat, or ranks no words
    top: int  # how many of each side's top words were compared
    shared: tuple[str, ...]  # those that both have
    first_favours: str | None  # the word where the first side leads by most
    second_favours: str | None


def _ranks(values: ArrayLike) -> NDArray[np.float64]:
    """Ties share their mean rank. Importing scipy.stats for this would take most of a second."""
    _, groups, sizes = np.unique(np.asarray(values), return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[groups], dtype=np.float64)


def rank_correlation(first: ArrayLike, second: ArrayLike) -> float | None:
    """Spearman's correlation, or None where a side has nothing to rank."""
    a, b = _ranks(first), _ranks(second)
    if len(a) < 2 or a.std() == 0 or b.std() == 0:
        return None
    return float(np.corrcoef(a, b)[0, 1])


def shares(result: ExplanationData, over: ExplanationData, values: Floats | None = None) -> Floats:
    """Values, by default the shades, scaled so that their sizes sum to 1, on the words of `over`.

    Where the two split the text differently, each value is spread evenly over its characters.
    """
    own = result.shades if values is None else values
    own = own / (float(np.abs(own).sum()) or 1)
    if np.array_equal(result.spans, over.spans):
        return own
    totals = np.repeat(np.concatenate([[0], np.cumsum(own)]), 2)[1:-1]
    return np.asarray(np.diff(np.interp(over.spans, result.edges, totals)).ravel(), float)


def signs_compare(first: Column, second: Column) -> bool:
    """Only effects on the same label do. Otherwise the sizes of the effects are compared."""
    names = [
        each.result.label_names[each.result.effects.label].casefold()
        for each in (first, second)
        if each.signed and each.result.effects
    ]
    return len(names) == 2 and names[0] == names[1]


def agreement(first: Column, second: Column) -> Agreement:
    """Over the words of the first."""
    names, result = (first.name, second.name), first.result
    if not (first.ranks_words and second.ranks_words):
        return Agreement(*names, None, 0, (), None, None)
    words, signed = np.flatnonzero(result.kept), signs_compare(first, second)
    a, b = (
        shares(each.result, result, each.values if signed else np.abs(each.values))[words]
        for each in (first, second)
    )
    top = min(TOP, len(words) // 2)
    tops = [np.argsort(-side, kind="stable")[:top].tolist() for side in (a, b)]
    shared = tuple(result.word_text(words[index]) for index in tops[0] if index in tops[1])

    def favourite(lead: Floats) -> str | None:
        return result.word_text(words[lead.argmax()]) if lead.max(initial=0) > 1e-6 else None

    return Agreement(
        *names, rank_correlation(a, b), top, shared, favourite(a - b), favourite(b - a)
    )
