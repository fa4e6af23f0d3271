"""Reading many variants of one document, each with some of its words struck out.

A sentence's vector depends on that sentence alone, so the sentences that a variant leaves whole
are read once for all variants. Work is counted in steps: one word or sentence through a GRU.

Shapes: V variants, S sentences, T words, C classes.
"""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.errors import TooMuchWorkError
from han.explain.records import Floats
from han.network.documents import Documents, Integers, bounded_runs, offsets
from han.network.network import Network
from han.progress import Progress

Mask = NDArray[np.bool_]

MAX_WORDS = 5_000
_STEPS_AT_ONCE = 5_000  # about 20 ms of work
_FEWEST_AT_ONCE = 8  # long sequences; with fewer, a GRU's loop costs far more than its arithmetic


def check_words(lengths: Integers) -> None:
    if lengths.sum() > MAX_WORDS:
        raise TooMuchWorkError(
            f"Effects are computed for up to {MAX_WORDS:,} words, punctuation included, "
            f"and this text has {lengths.sum():,}. Try a part of it."
        )


def softmax(logits: Floats) -> Floats:
    return torch.from_numpy(logits).softmax(dim=-1).numpy()


class Variants:
    def __init__(self, network: Network, document: Documents, base: Mask | None = None) -> None:
        """`base` is the variant that the others are close to: by default, the whole document."""
        self.network, self.ids = network, document.ids
        self.lengths = document.sentence_lengths.astype(np.int64)  # (S,)
        self.starts = offsets(self.lengths)[:-1]  # (S,)
        self.owners = np.repeat(np.arange(len(self.lengths)), self.lengths)  # (T,)
        self._base = np.ones(len(self.ids), dtype=bool) if base is None else base.copy()
        counts = np.add.reduceat(self._base, self.starts, dtype=np.int64)
        self._base_rows = np.cumsum(counts > 0) - 1
        self._base_vectors = self._sentence_vectors(self.ids[self._base], counts[counts > 0])

    def read(
        self, kept: Callable[[slice], Mask], steps: Integers, progress: Progress
    ) -> Iterator[Floats]:
        """The logits of many variants, a few at a time. `kept` makes the masks of those few."""
        done = np.cumsum(steps) / steps.sum()
        longest = max(int(self.lengths.max()), len(self.lengths))
        for piece in bounded_runs(steps, max(_STEPS_AT_ONCE, _FEWEST_AT_ONCE * longest)):
            yield self.logits(kept(piece))
            progress(float(done[piece.stop - 1]))

    @torch.inference_mode()
    def logits(self, kept: Mask) -> Floats:
        """(V, T) -> (V, C). A variant with no words has equal logits."""
        counts = np.add.reduceat(kept, self.starts, axis=1, dtype=np.int32)  # (V, S)
        present = counts > 0
        changed = present & np.logical_or.reduceat(kept != self._base, self.starts, axis=1)
        vectors, rows = self._base_vectors, np.tile(self._base_rows, (len(kept), 1))
        if changed.any():
            words = kept & np.repeat(changed, self.lengths, axis=1)
            ids = np.broadcast_to(self.ids, kept.shape)[words]
            rows[changed] = len(vectors) + np.arange(changed.sum())
            vectors = torch.cat([vectors, self._sentence_vectors(ids, counts[changed])])

        logits, sizes = np.zeros((len(kept), self.network.sizes.classes)), present.sum(axis=1)
        if sizes.any():
            sentences = torch.from_numpy(rows[present]), sizes[sizes > 0]
            logits[sizes > 0] = self.network.read_sentences(vectors, *sentences)[1].numpy()
        return logits

    @torch.inference_mode()
    def _sentence_vectors(self, ids: Integers, lengths: Integers) -> Tensor:
        distinct, rows = map(torch.from_numpy, np.unique(ids, return_inverse=True))
        return self.network.read_words(self.network.embedding(distinct), rows, lengths).vectors
