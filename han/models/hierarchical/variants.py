"""Reading many variants of one document, each with some of its words struck out.

A sentence's vector depends on that sentence alone, so each variant of a sentence is read once for
all the documents that hold it. Work is counted in steps: one word or sentence through a GRU.

Shapes: V variants, S sentences, T words, C classes.
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from han.models.arrays import Floats, Integers, Mask
from han.network.documents import Documents, bounded_runs, offsets, ranges
from han.network.network import Network

_STEPS_AT_ONCE = 10_000  # about 30 ms of work
_MOST_STEPS_AT_ONCE = 30_000  # for long sequences, or a GRU's loop costs more than its arithmetic
_REMEMBERED = 20_000  # sentence vectors


class Variants:
    def __init__(self, network: Network, document: Documents) -> None:
        self.network, self.ids = network, document.ids
        self.lengths = document.sentence_lengths.astype(np.int64)  # (S,)
        self.starts = offsets(self.lengths)[:-1]  # (S,)
        # A variant of a sentence is known by the sum of its words' codes (Zobrist hashing).
        self._codes = np.random.default_rng(0).integers(2**64, size=len(self.ids), dtype=np.uint64)
        self._vectors: dict[int, Floats] = {}

    def logits(self, kept: Mask) -> Iterator[Tensor]:
        """(V, T) -> (V, C), a few rows at a time. A variant with no words has equal logits."""
        counts = np.add.reduceat(kept, self.starts, axis=1, dtype=np.int16)  # (V, S)
        steps = (counts > 0).sum(axis=1) + (counts * (counts < self.lengths)).sum(axis=1)
        longest = max(int(self.lengths.max()), len(self.lengths))
        for piece in bounded_runs(steps, min(_STEPS_AT_ONCE + 64 * longest, _MOST_STEPS_AT_ONCE)):
            yield self._read(kept[piece], counts[piece] > 0)

    @torch.inference_mode()
    def _read(self, kept: Mask, present: Mask) -> Tensor:
        logits = self.network.output.bias.new_zeros(len(kept), self.network.sizes.classes)
        if present.any():
            keys = np.add.reduceat(kept * self._codes, self.starts, axis=1)[present]
            keys, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
            vectors = self._sentence_vectors(keys.tolist(), kept, np.argwhere(present)[firsts])
            sizes = present.sum(axis=1)
            read = self.network.read_sentences(vectors, torch.from_numpy(rows), sizes[sizes > 0])
            logits[sizes > 0] = read[1]
        return logits

    def _sentence_vectors(self, keys: list[int], kept: Mask, places: Integers) -> Tensor:
        """`places` (keys, 2) has a variant that holds each key, and the sentence that it is of."""
        if len(self._vectors) > _REMEMBERED:
            self._vectors.clear()
        if new := [at for at, key in enumerate(keys) if key not in self._vectors]:
            variants, sentences = places[new].T
            lengths = self.lengths[sentences]
            words = ranges(self.starts[sentences], lengths)
            stay = kept[np.repeat(variants, lengths), words]
            counts = np.add.reduceat(stay, offsets(lengths)[:-1], dtype=np.int64)
            ids, rows = map(torch.from_numpy, np.unique(self.ids[words[stay]], return_inverse=True))
            vectors = self.network.read_words(self.network.embedding(ids), rows, counts).vectors
            self._vectors.update(zip((keys[at] for at in new), vectors.numpy(), strict=True))
        return torch.from_numpy(np.array([self._vectors[key] for key in keys]))
