"""Many documents as three flat arrays, with no padding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]


def offsets(lengths: Integers) -> Integers:
    """Where each run starts, and where the last one ends."""
    edges = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.cumsum(lengths, out=edges[1:])
    return edges


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """The concatenation of range(start, start + length)."""
    edges = offsets(lengths)
    return np.repeat(starts - edges[:-1], lengths) + np.arange(edges[-1])


def bounded_runs(sizes: Sequence[int] | Integers, limit: int) -> Iterator[slice]:
    """Consecutive runs whose sizes sum to at most `limit`. A larger item runs alone."""
    edges, start = offsets(np.asarray(sizes)), 0
    while start < len(sizes):
        stop = max(start + 1, int(np.searchsorted(edges, edges[start] + limit, "right")) - 1)
        yield slice(start, stop)
        start = stop


def distinct_ids(ids: Integers) -> tuple[Integers, Integers]:
    """`np.unique(ids, return_inverse=True)`, but with no sort."""
    present = np.zeros(ids.max() + 1, dtype=bool)
    present[ids] = True
    distinct, places = np.flatnonzero(present), np.empty(len(present), dtype=np.int64)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[ids]


@dataclass(frozen=True)
class Documents:
    ids: Integers  # (words,) embedding rows
    sentence_lengths: Integers  # (sentences,) in words, never 0
    document_lengths: Integers  # (documents,) in sentences, never 0

    def __len__(self) -> int:
        return len(self.document_lengths)

    @cached_property
    def first_sentences(self) -> Integers:
        return offsets(self.document_lengths)

    @cached_property
    def first_words(self) -> Integers:
        return offsets(self.sentence_lengths)[self.first_sentences]

    @cached_property
    def word_counts(self) -> Integers:
        return np.diff(self.first_words)

    def take(self, rows: Integers) -> Self:
        sentences = ranges(self.first_sentences[rows], self.document_lengths[rows])
        ids = self.ids[ranges(self.first_words[rows], self.word_counts[rows])]
        return type(self)(ids, self.sentence_lengths[sentences], self.document_lengths[rows])

    def keep(self, words: NDArray[np.bool_]) -> tuple[Self, NDArray[np.bool_]]:
        """Drop the other words, and whatever that empties. Also gives which documents remain."""
        sentences = np.add.reduceat(words.astype(np.int64), offsets(self.sentence_lengths)[:-1])
        documents = np.add.reduceat((sentences > 0).astype(np.int64), self.first_sentences[:-1])
        left = documents > 0
        return type(self)(self.ids[words], sentences[sentences > 0], documents[left]), left
