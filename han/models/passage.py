"""A text as a model is given it: the review's words, less any that are struck out or cut off."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import index
from typing import Self

import numpy as np

from han.errors import HanError
from han.models.arrays import Attribution, Integers, Mask
from han.text import Split
from han.text.unspaced import needs_no_space

Spans = Iterable[tuple[int, int]]


@dataclass
class Passage:
    text: str
    split: Split
    struck: Mask | None = None  # None where no word is
    cut_at: int | None = None  # the character at which a model's window ends

    @cached_property
    def kept(self) -> Mask:
        """Whether the model reads each word of the split."""
        kept = np.ones(len(self.split.words), bool) if self.struck is None else ~self.struck
        return kept if self.cut_at is None else kept & np.less(self.split.edges[::2], self.cut_at)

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

    def spread(self, values: Attribution) -> Attribution:
        """Values of what is read -> values of every sentence and word, with 0 for the rest."""
        if self.struck is None and self.cut_at is None:
            return values
        every = Attribution(np.zeros(len(self.counts)), np.zeros(len(self.kept)))
        every.sentences[self.counts > 0], every.words[self.kept] = values
        return every

    def wording(self, stay: Mask | None = None) -> str:
        """For a model that takes a string. `stay` chooses among the words that are read."""
        return "".join(self.pieces(stay))

    def pieces(self, stay: Mask | None = None) -> list[str]:
        """Each word with the space before it. Words that come together do not run into one, nor
        do sentences that have lost their full stops."""
        text, edges = self._plain
        words, ends = np.flatnonzero(self.kept), self.split.ends
        pieces, last = list[str](), -1
        for at in (words if stay is None else words[stay]).tolist():
            before, start, end = edges[2 * at : 2 * at + 3]
            gap, word = text[before:start], text[start:end]
            if at > last + 1 and not pieces:
                gap = ""
            elif at > last + 1 and last + 1 < ends[bisect_right(ends, last)] <= at:
                gap = "\n\n"
            elif at > last + 1 and not gap and word[:1].isalnum() and not needs_no_space(word[0]):
                gap = " "
            pieces.append(gap + word)
            last = at
        return pieces

    def within(self, window: Callable[[str], int | None]) -> Self:
        """Cut off where `window` says that a model stops reading, which no strike moves."""
        text, edges = self._plain
        if (read := window(text[edges[0] : edges[-1]])) is None:
            return self
        return replace(self, cut_at=self.split.review.plain.as_typed([0, edges[0] + read])[1])

    @cached_property
    def _plain(self) -> tuple[str, list[int]]:
        """The review as a string. Its edges are where it starts, and then those of its words."""
        plain = self.split.review.plain
        edges = plain.as_read(self.split.edges)
        # A text with nothing to skip is given exactly as it came, with any space around it.
        start, edges[-1] = (edges[0], edges[-1]) if self.split.skipped else (0, len(plain.text))
        end = len(plain.text) if self.cut_at is None else plain.as_read([0, self.cut_at])[1]
        return plain.text[:end], [start, *edges]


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
