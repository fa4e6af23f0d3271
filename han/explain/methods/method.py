"""What every method is asked, what it answers, and how it enters the table."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from han.models.arrays import Attribution, Floats, Integers, Mask
from han.models.protocol import Embedded
from han.progress import Progress

Score = Callable[[Mask], Floats]  # which words stay (variants, words) -> (variants,)


class Question(NamedTuple):
    score: Score
    lengths: Integers  # of the sentences, in words
    samples: int | None
    seed: int
    # Only for gradients, which cannot go through `score`:
    embed: Callable[[], Embedded]
    weights: Floats  # (labels,) the score is probabilities @ weights
    progress: Progress

    @property
    def owners(self) -> Integers:
        """Each word's sentence."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def by_sentence(self, words: Floats) -> Floats:
        """(..., words) -> their sums (..., sentences)."""
        return np.add.reduceat(words, self.lengths.cumsum() - self.lengths, axis=-1)


class Values(NamedTuple):
    sentences: Floats
    words: Floats  # end to end
    baseline: float | None = None  # the score that the words' values are added to
    errors: Attribution | None = None  # standard errors, where the values are sampled
    samples: int | None = None
    seed: int | None = None


class Method(NamedTuple):
    title: str
    measures: str
    misleads: str
    attribute: Callable[[Question], Values] | None = None  # None for attention, which is only read
    # The variants that it reads, for sentences of these lengths and so many samples. It raises
    # TooMuchWorkError past the method's limit.
    variants: Callable[[Integers, int], int] = lambda _lengths, _samples: 0
    samples: int | None = None  # the default, where it has a fixed one
    sample: str = ""  # what one is called, for a method that takes any
    needs: type = object  # the protocol that a model must have
