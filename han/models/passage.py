"""A text as a model is given it: split into words, of which some may be struck out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import index

import numpy as np

from han.errors import HanError
from han.models.arrays import Floats, Integers, Mask
from han.text import Split

Spans = Iterable[tuple[int, int]]


@dataclass(frozen=True)
class Passage:
    text: str
    split: Split
    struck: Mask | None = None  # None where no word is

    @cached_property
    def kept(self) -> Mask:
        """Whether the model reads each word of the split."""
        return np.ones(len(self.split.words), bool) if self.struck is None else ~self.struck

    @cached_property
    def counts(self) -> Integers:
        """How many words of each sentence are read."""
        return np.add.reduceat(self.kept, [0, *self.split.ends[:-1]], dtype=np.int64)

    @cached_property
    def lengths(self) -> Integers:
        """The same, for the sentences that have any."""
        return self.counts[self.counts > 0]

    @cached_property
    def spans(self) -> Integers:
        """(words that are read, 2)"""
        return np.reshape(self.split.edges, (-1, 2))[self.kept]

    def spread(self, sentences: Floats, words: Floats) -> tuple[Floats, Floats]:
        """Values of what is read -> values of every sentence and word, with 0 for the rest."""
        if self.struck is None:
            return sentences, words
        of_sentences, of_words = np.zeros(len(self.counts)), np.zeros(len(self.kept))
        of_sentences[self.counts > 0], of_words[self.kept] = sentences, words
        return of_sentences, of_words


def checked_spans(without: Spans) -> list[tuple[int, int]]:
    try:
        return [(index(start), index(end)) for start, end in without]
    except (TypeError, ValueError) as error:
        raise HanError("`without` is a list of (start, end) spans, such as [(5, 10)].") from error


def kept_words(split: Split, without: Spans, length: int) -> Mask:
    kept = np.ones(len(split.words), dtype=bool)
    for start, end in checked_spans(without):
        if not 0 <= start <= end <= length:
            raise HanError(f"The span ({start}, {end}) is not inside the text, 0 to {length}.")
        first = (bisect_left(split.edges, start) + 1) // 2
        kept[first : bisect_right(split.edges, end) // 2] = False
    return kept
