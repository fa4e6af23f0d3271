"""A `Level` in NumPy, for batches of few sequences: one review, or one endless sentence.

There the cost is in the calls and not in the arithmetic, and NumPy's calls are the cheaper.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from han.model.documents import Integers
from han.model.gru import Gates
from han.model.network import Level
from han.model.ragged import Ragged

Floats = NDArray[Any]
_CPU = torch.device("cpu")
_ONE = np.float32(1)
_STEPS_AT_ONCE = 512  # whose inputs are gathered together


class NarrowLevel:
    def __init__(self, level: Level) -> None:
        kernel, size = level.gru.kernel(), level.gru.hidden_size
        self.size, self.scores = size, level.scores
        # Gate by gate (r, z, c), with r and z negated: their sigmoid is 1 / (1 + exp(-x)).
        parts = [*(-kernel.hidden_rz).split(size, dim=2), kernel.hidden_c / 2]
        self.hidden = torch.stack(parts).numpy()  # (3, 2, H, H)
        self.bias_c = kernel.hidden_bias_c[:, 0].numpy() / 2  # (2, H)

    def __call__(self, gates: Gates, rows: Integers, lengths: Integers) -> tuple[Floats, Floats]:
        batch = Ragged(lengths, _CPU)
        h, starts = self._states(gates, rows, batch), batch.edges[:-1]
        scores = self.scores(torch.from_numpy(h)).numpy().astype(np.float64)
        powers = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(lengths))
        weights = (powers / np.add.reduceat(powers, starts).repeat(lengths)).astype(np.float32)
        spans = zip(starts.tolist(), batch.edges[1:].tolist(), strict=True)
        return np.array([weights[first:last] @ h[first:last] for first, last in spans]), weights

    @np.errstate(over="ignore")  # exp(large) is inf, which shuts a gate just as it should
    def _states(self, gates: Gates, rows: Integers, batch: Ragged) -> Floats:
        size, (alive, reads, slots) = self.size, batch.schedule
        lookups = 2 * rows[reads >> 1] + (reads & 1)
        table_rz = gates.reset_update.numpy().reshape(-1, 2, size)
        states = gates.candidate.numpy().reshape(-1, size).take(lookups, 0)
        states /= 2  # each step turns its candidates into its states
        h, start = np.zeros((2, alive[0], size), np.float32), 0
        for first in range(0, len(alive), _STEPS_AT_ONCE):
            steps, base = alive[first : first + _STEPS_AT_ONCE], start
            some = lookups[base : base + 2 * sum(steps)]
            inputs = np.empty((3, len(some), size), np.float32)
            np.negative(table_rz.take(some, 0).swapaxes(0, 1), out=inputs[:2])
            inputs[2] = self.bias_c.take(some & 1, 0)
            for n in steps:
                stop, h = start + 2 * n, h[:, :n]
                terms = h @ self.hidden  # (3, 2, n, H)
                terms += inputs[:, start - base : stop - base].reshape(3, 2, n, size)
                inverse = terms[:2]  # becomes 1 / r and 1 / z
                np.exp(inverse, inverse)
                inverse += _ONE
                c = states[start:stop].reshape(2, n, size)
                c += terms[2] / terms[0]
                np.tanh(c, c)
                c += (h - c) / terms[1]
                h, start = c, stop
        return np.asarray(states.take(slots, 0).reshape(-1, 2 * size))
