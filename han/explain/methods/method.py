"""What every method is asked, what it answers, and how it enters the table."""

from collections.abc import Callable
from typing import NamedTuple

from han.models.arrays import Floats, Integers, Mask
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


class Values(NamedTuple):
    sentences: Floats
    words: Floats  # end to end
    baseline: float | None = None  # the score that the words' values are added to
    errors: tuple[Floats, Floats] | None = None  # of both, where the values are sampled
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
