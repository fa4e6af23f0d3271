"""What every method is asked, and what it answers."""

from typing import NamedTuple

from han.explain.records import Floats
from han.progress import Progress


class Question(NamedTuple):
    target: int  # the class whose probability is explained
    samples: int
    seed: int
    progress: Progress


class Values(NamedTuple):
    sentences: Floats
    words: Floats  # end to end
    errors: tuple[Floats, Floats] | None = None  # of both, where the values are sampled
