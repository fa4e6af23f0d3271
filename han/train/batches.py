"""Which reviews each step sees: a function of the seed and the step alone, so a run can resume."""

import math
from functools import lru_cache

import numpy as np

from han.network.documents import Integers

_POOL = 4  # batches sorted by length together; more would skew each batch's labels


class Batches:
    def __init__(self, lengths: Integers, size: int, seed: int) -> None:
        self._lengths, self._size, self._seed = lengths, size, seed
        self.per_epoch = math.ceil(len(lengths) / size)
        self._epoch = lru_cache(maxsize=1)(self._plan)

    def __getitem__(self, step: int) -> Integers:
        epoch, index = divmod(step, self.per_epoch)
        return self._epoch(epoch)[index]

    def _plan(self, epoch: int) -> list[Integers]:
        random = np.random.default_rng([self._seed, epoch])
        order = random.permutation(len(self._lengths))
        pools = np.arange(len(order)) // (_POOL * self._size)
        order = order[np.lexsort((self._lengths[order], pools))]
        batches = np.array_split(order, range(self._size, len(order), self._size))
        return [batches[index] for index in random.permutation(len(batches))]
