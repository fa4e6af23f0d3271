"""Running a finished network over any amount of text, in batches bounded by words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from han.model.documents import Documents, Integers, bounded_runs, offsets, ranges
from han.model.gru import Gates
from han.model.narrow import NarrowLevel
from han.model.network import Level, Network, Reading
from han.model.sizes import Sizes

BATCH_ITEMS = 6_000  # small enough for a batch's states to stay in the processor's cache
CHUNK_WORDS = 150_000
_NARROW = 16  # sequences a time step, on average, up to which NumPy is the faster
_TABLE_ROWS = 8_192  # the commonest words, whose input projections are kept


class Reader:
    """Holds no state between calls, so threads can share one."""

    def __init__(self, sizes: Sizes, pooling: str, tensors: Mapping[str, NDArray[Any]]) -> None:
        with torch.random.fork_rng(devices=[]):  # loading must not move the caller's seed
            network = Network(sizes, pooling)
        network.load_state_dict({name: torch.tensor(value) for name, value in tensors.items()})
        self.network = network.eval().requires_grad_(False)
        network.word.gru.freeze()
        network.sentence.gru.freeze()
        self._word, self._sentence = _Batched(network.word), _Batched(network.sentence)
        self._table = network.word.gru.gates(network.embedding.weight[:_TABLE_ROWS])

    @torch.inference_mode()
    def read(self, documents: Documents) -> Reading:
        runs = list(bounded_runs(documents.word_counts, CHUNK_WORDS))
        if len(runs) > 1:
            parts = [self.read(documents.take(np.arange(run.start, run.stop))) for run in runs]
            return Reading(*map(torch.cat, zip(*parts, strict=True)))
        gates, word_weights = self.sentences(documents.ids, documents.sentence_lengths)
        rows = np.arange(len(documents.sentence_lengths))
        logits, sentence_weights = self.documents(gates, rows, documents.document_lengths)
        return Reading(logits, sentence_weights, word_weights)

    @torch.inference_mode()
    def sentences(self, ids: Integers, lengths: Integers) -> tuple[Gates, Tensor]:
        """Each sentence as the sentence level takes it in, and each word's weight."""
        gates, rows = self._word_gates(ids.astype(np.int64))
        vectors, weights = self._word(gates, rows, lengths)
        return self.network.sentence.gru.gates(vectors), weights

    @torch.inference_mode()
    def documents(self, gates: Gates, rows: Integers, lengths: Integers) -> tuple[Tensor, Tensor]:
        """Logits and sentence weights of documents made of these rows of `gates`."""
        vectors, weights = self._sentence(gates, rows, lengths)
        return self.network.output(vectors), weights

    def _word_gates(self, ids: Integers) -> tuple[Gates, Integers]:
        """A table with a row for each of these words, and which row that is."""
        if ids.max() < _TABLE_ROWS:
            return self._table, ids
        present = np.zeros(ids.max() + 1, dtype=bool)
        present[ids] = True
        distinct = present.nonzero()[0]
        common = int(distinct.searchsorted(_TABLE_ROWS))
        rare = self.network.embedding.weight.numpy()[distinct[common:]]
        computed = self.network.word.gru.gates(torch.from_numpy(rare))
        parts = [table.numpy().take(distinct, 0, mode="clip") for table in self._table]
        for part, rest in zip(parts, computed, strict=True):
            part[common:] = rest.numpy()
        rows = np.empty(len(present), dtype=np.int64)
        rows[distinct] = np.arange(len(distinct))
        return Gates(*map(torch.from_numpy, parts)), rows[ids]


class _Batched:
    """Runs one level over sequences of like length together; results come back in order."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.narrow = NarrowLevel(level) if level.pooling == "attention" else None

    def __call__(self, gates: Gates, rows: Integers, lengths: Integers) -> tuple[Tensor, Tensor]:
        lengths = lengths.astype(np.int64)
        if len(rows) <= BATCH_ITEMS:
            return self._batch(gates, rows, lengths)
        order, starts = np.argsort(lengths, kind="stable"), offsets(lengths)
        vectors = torch.empty(len(lengths), 2 * self.level.gru.hidden_size)
        weights = torch.empty(len(rows))
        # Long sequences go many at a time, or the loop's own cost would outweigh the cache's gain.
        costs = np.maximum(np.minimum(lengths[order], BATCH_ITEMS // 64), lengths[order] // 8)
        for run in bounded_runs(costs, BATCH_ITEMS):
            chosen = order[run]
            items = ranges(starts[chosen], lengths[chosen])
            vectors[chosen], weights[items] = self._batch(gates, rows[items], lengths[chosen])
        return vectors, weights

    def _batch(self, gates: Gates, rows: Integers, lengths: Integers) -> tuple[Tensor, Tensor]:
        if self.narrow and len(rows) <= _NARROW * lengths.max():
            vectors, weights = self.narrow(gates, rows, lengths)
            return torch.from_numpy(vectors), torch.from_numpy(weights)
        return self.level.forward(gates, torch.from_numpy(rows), lengths)
