"""How far two columns' rankings of a text's words agree."""

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from han.explain.columns import Column, shares
from han.models.arrays import Floats

TOP = 5


class Agreement(Struct, frozen=True):
    """Between two rankings of the same words."""

    first: str
    second: str
    rank_correlation: float | None  # Spearman's; None where a side is flat, or ranks no words
    top: int  # how many of each side's top words were compared
    shared: tuple[str, ...]  # those that both have
    first_favours: str | None  # the word where the first side's share leads by most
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


def signs_compare(first: Column, second: Column) -> bool:
    """Only where a colour means the same in both. Otherwise the sizes are compared."""
    sides = [each.meaning.sides[1].casefold() for each in (first, second) if each.meaning]
    return len(sides) == 2 and sides[0] == sides[1]


def agreement(first: Column, second: Column) -> Agreement:
    """Over the words of the first that both read."""
    pair, result = (first, second), first.result
    names = first.name, second.name
    if not all(each.ranks_words for each in pair):
        return Agreement(*names, None, 0, (), None, None)
    words = np.flatnonzero(
        result.kept & (result.spans[:, 0] < min(result.reach, second.result.reach))
    )
    sized = np.asarray if signs_compare(*pair) else np.abs
    a, b = (shares(each.result, result, sized(each.values.words))[words] for each in pair)
    top = min(TOP, len(words) // 2)
    tops = [np.argsort(-side, kind="stable")[:top].tolist() for side in (a, b)]
    shared = tuple(result.word_text(words[index]) for index in tops[0] if index in tops[1])

    def favourite(lead: Floats) -> str | None:
        return result.word_text(words[lead.argmax()]) if lead.max(initial=0) > 1e-6 else None

    favourites = favourite(a - b), favourite(b - a)
    return Agreement(*names, rank_correlation(a, b), top, shared, *favourites)
