"""Sequences of different lengths, stored end to end."""

from functools import cached_property

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.model.documents import Integers, offsets


class Ragged:
    """The layout of a batch: which items make up each sequence."""

    def __init__(self, lengths: Integers, device: torch.device) -> None:
        self.lengths, self.device = lengths, device
        self.edges = offsets(lengths)
        self.items = int(self.edges[-1])
        self._owners = np.repeat(np.arange(len(lengths)), lengths)

    @cached_property
    def owners(self) -> Tensor:
        """(items,) the sequence that each belongs to."""
        return self.tensor(self._owners)

    def tensor(self, values: Integers) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    @cached_property
    def schedule(self) -> tuple[list[int], Integers, Integers]:
        """How a bidirectional GRU walks the batch, longest sequence first.

        Gives the number of sequences alive at each time step, then two inverse permutations
        between slots ordered (step, direction, sequence) and slots ordered (item, direction).
        """
        lengths, owners = self.lengths, self._owners
        rank = np.empty(len(lengths), dtype=np.int64)
        rank[np.argsort(-lengths, kind="stable")] = np.arange(len(lengths))
        forward = np.arange(self.items) - self.edges[owners]  # the step that reads each item
        backward = lengths[owners] - 1 - forward
        alive = np.bincount(forward)
        first = 2 * offsets(alive)[:-1]
        slots = np.empty(2 * self.items, dtype=np.int64)
        slots[0::2] = first[forward] + rank[owners]
        slots[1::2] = (first + alive)[backward] + rank[owners]
        reads = np.empty_like(slots)
        reads[slots] = np.arange(len(slots))
        return alive.tolist(), reads, slots

    def softmax(self, scores: Tensor) -> Tensor:
        """(items,) -> (items,), summing to 1 in each sequence."""
        top = scores.new_empty(len(self.lengths))
        top.scatter_reduce_(0, self.owners, scores.detach(), "amax", include_self=False)
        powers = (scores - top.index_select(0, self.owners)).exp()
        if self.device.type == "cpu":
            powers = powers.double()  # a float32 sum drifts over 100,000 items
        totals = powers.new_zeros(len(self.lengths)).index_add(0, self.owners, powers)
        return (powers / totals.index_select(0, self.owners)).to(scores.dtype)

    def pool(self, values: Tensor, mode: str, weights: Tensor | None = None) -> Tensor:
        """(items, width) -> (sequences, width), by "sum", "mean" or "max"."""
        items = torch.arange(self.items, device=self.device)
        starts = self.tensor(self.edges[:-1])
        return functional.embedding_bag(
            items, values, starts, mode=mode, per_sample_weights=weights
        )
