"""Sequences of different lengths, stored end to end."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from han.network.documents import Integers, offsets


class Ragged:
    """The layout of a batch: which items make up each sequence."""

    def __init__(self, lengths: Integers, device: torch.device) -> None:
        self.lengths, self.device = lengths.astype(np.int64), device
        self.edges = offsets(lengths)
        self.owners = np.repeat(np.arange(len(lengths)), self.lengths)  # each item's sequence
        self.items = torch.arange(len(self.owners), device=device)

    def tensor(self, values: Integers) -> Tensor:
        return torch.from_numpy(values).to(self.device)

    def softmax(self, scores: Tensor) -> Tensor:
        """(items,) -> (items,), summing to 1 in each sequence."""
        owners, top = self.tensor(self.owners), scores.new_full((len(self.lengths),), -torch.inf)
        top.scatter_reduce_(0, owners, scores.detach(), "amax")
        powers = (scores - top.index_select(0, owners)).exp()
        if self.device.type == "cpu":
            powers = powers.double()  # a float32 sum drifts over 100,000 items
        totals = powers.new_zeros(len(self.lengths)).index_add(0, owners, powers)
        return (powers / totals.index_select(0, owners)).to(scores.dtype)

    def pool(self, values: Tensor, mode: str, weights: Tensor | None = None) -> Tensor:
        """(items, width) -> (sequences, width), by "sum", "mean" or "max"."""
        starts = self.tensor(self.edges[:-1])
        return functional.embedding_bag(
            self.items, values, starts, mode=mode, per_sample_weights=weights
        )
