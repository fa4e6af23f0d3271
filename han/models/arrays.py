"""The kinds of array that models take and give."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


class Attribution(NamedTuple):
    """A number for each sentence, and for each word end to end. What is struck out has 0."""

    sentences: Floats
    words: Floats

    @classmethod
    def of_words(cls, weights: Floats, sentence_ends: Iterable[int]) -> Self:
        """Attention that has one level, as two: a sentence weighs what its words do."""
        firsts = np.array([0, *sentence_ends])
        sums = np.add.reduceat(weights, firsts[:-1])
        return cls(sums, weights / np.repeat(np.where(sums > 0, sums, 1), np.diff(firsts)))
