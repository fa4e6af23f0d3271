"""A bidirectional GRU over ragged batches, with the parameters and results of `nn.GRU`.

    r, z = sigmoid(W_i x + b_i + W_h h + b_h)
    c    = tanh(W_ic x + b_ic + r * (W_hc h + b_hc))
    h'   = (1 - z) * c + z * h

It is faster than `nn.GRU` on a CPU because the terms in x are computed once for each distinct
input, one `bmm` a step serves all gates of both directions, and the backward pass is written out.

Shapes: N items, n sequences alive at a step, H units a direction, 2 directions.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable
from torch.nn import functional

from han.network.ragged import Ragged


class RaggedGRU(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        for name, value in nn.GRU(input_size, hidden_size, bidirectional=True).named_parameters():
            self.register_parameter(name, value)
        self._frozen: tuple[Tensor, ...] = ()

    def freeze(self) -> None:
        """Arrange the parameters once, for a model whose weights will not change again."""
        self._frozen = self.arranged()

    def arranged(self) -> tuple[Tensor, ...]:
        """W_i, b_i, W_h and b_h, each with both directions together."""
        w_i, b_i, w_h, b_h = (
            torch.stack([getattr(self, f"{name}_l0"), getattr(self, f"{name}_l0_reverse")])
            for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
        )
        return w_i.flatten(0, 1), b_i.flatten(), w_h.mT.contiguous(), b_h

    def forward(self, x: Tensor, rows: Tensor, batch: Ragged) -> Tensor:
        """States (N, 2H), where item t is x[rows[t]]."""
        w_i, b_i, w_h, b_h = self._frozen or self.arranged()
        terms = functional.linear(x, w_i, b_i).view(len(x), 2, -1)  # (inputs, 2, 3H)
        scan = _Scan.apply if torch.is_grad_enabled() else _scan
        states: Tensor = scan(_Walk(batch, rows), terms, w_h, b_h)
        return states.view(-1, 2 * self.hidden_size)


class _Walk:
    """The order of the work: by step, then direction, then sequence, the longest first."""

    def __init__(self, batch: Ragged, rows: Tensor) -> None:
        lengths, owners = batch.lengths, batch.owners
        rank = (-lengths).argsort(kind="stable").argsort()[owners]
        forward = np.arange(len(owners)) - batch.edges[owners]  # the step that reads each item
        backward = (lengths - 1)[owners] - forward
        alive = np.bincount(forward)
        middle = 2 * alive.cumsum() - alive  # where each step's backward direction starts
        slots = np.empty(2 * len(owners), np.int64)
        slots[::2], slots[1::2] = (middle - alive)[forward] + rank, middle[backward] + rank
        reads = np.empty_like(slots)
        reads[slots] = np.arange(len(slots))
        self.sizes: list[int] = (2 * alive).tolist()
        self.slots = batch.tensor(slots)  # for each (item, direction), its place in this order
        self.reads = batch.tensor(reads)  # the inverse
        # For each place in this order, its row in the table of terms in x.
        self.inputs = batch.tensor(2 * rows.cpu().numpy()[reads >> 1] + (reads & 1))

    def steps(self, values: Tensor) -> list[Tensor]:
        """(2N, ...) in this order -> a view (2, n, ...) for each step."""
        return [each.view(2, -1, *values.shape[1:]) for each in values.split(self.sizes)]


def _scan(
    walk: _Walk, terms: Tensor, w_h: Tensor, b_h: Tensor, tape: list[Tensor] | None = None
) -> Tensor:
    """All states (2N, H), by item and then direction. It overwrites `terms`."""
    size = w_h.shape[1]
    of_c = terms.view(-1, 3, size)[:, 2]
    states = of_c.index_select(0, walk.inputs)  # W_ic x + b_ic, which becomes c, and then h'
    of_c.zero_()  # since r multiplies the rest of c's terms, and not these
    table, h = terms.add_(b_h).view(-1, 3 * size), terms.new_zeros(2, walk.sizes[0] // 2, size)
    inputs, by_step, n = walk.inputs.split(walk.sizes), states.split(walk.sizes), 0
    for places, rows, state in zip(walk.sizes, inputs, by_step, strict=True):
        if places != 2 * n or tape is not None:  # otherwise the last step's tensors serve again
            n = places // 2
            h, gates = h.narrow(1, 0, n), table.new_empty(2, n, 3 * size)
            by_place, r_and_z = gates.view(places, -1), gates.narrow(2, 0, 2 * size)
            r, z, recalled = gates.chunk(3, 2)  # recalled = W_hc h + b_hc
        torch.index_select(table, 0, rows, out=by_place)
        gates.baddbmm_(h, w_h)
        r_and_z.sigmoid_()
        c = state.view(2, n, size).addcmul_(r, recalled)
        _tanh_(c)
        if tape is not None:
            tape += by_place, state.clone(), state
        h = c.lerp_(h, z)
    return states.index_select(0, walk.slots)


def _tanh_(x: Tensor) -> None:
    """tanh(x) = 2 sigmoid(2x) - 1. On AMD processors, torch's tanh is the slower on many values."""
    if x.numel() <= 2048:
        x.tanh_()
    else:
        x.add_(x).sigmoid_().add_(x).sub_(1)


class _Scan(torch.autograd.Function):
    """`_scan`, with backpropagation through time."""

    @staticmethod
    def forward(context: Any, walk: _Walk, terms: Tensor, w_h: Tensor, b_h: Tensor) -> Tensor:
        context.walk, context.inputs, tape = walk, len(terms), list[Tensor]()
        states = _scan(walk, terms.clone(), w_h, b_h, tape)
        gates, c, h = (torch.cat(tape[part::3]) for part in range(3))
        r, z, recalled = gates.chunk(3, 1)
        # The slope of h' in each term. None depends on the gradient, so all steps are done at once.
        in_c = (1 - z).mul_(1 - c.square())  # tanh' = 1 - c²
        slopes = gates.new_empty(len(gates), 3, w_h.shape[1])
        in_r, in_z, in_recalled = slopes.unbind(1)
        torch.mul(in_c, r, out=in_recalled)
        torch.mul(in_recalled, recalled, out=in_r).mul_(1 - r)  # sigmoid' = r (1 - r)
        torch.sub(h, c, out=in_z).mul_(1 - z)  # as h' - c = z (h - c)
        context.save_for_backward(w_h, h, z, in_c, slopes)
        return states

    @staticmethod
    @once_differentiable
    def backward(context: Any, d_states: Tensor) -> tuple[Tensor | None, ...]:
        walk, (w_h, h, z, in_c, slopes) = context.walk, context.saved_tensors
        size, transposed, d_w_h = w_h.shape[1], w_h.mT.contiguous(), torch.zeros_like(w_h)
        d_h, d_gates = d_states.index_select(0, walk.reads), torch.empty_like(slopes)
        d_hs, zs, slopes_by_step, d_gates_by_step = map(walk.steps, (d_h, z, slopes, d_gates))
        hs = walk.steps(h) if context.needs_input_grad[2] else None  # an explanation needs none
        for step in reversed(range(len(d_hs))):
            d, n = d_hs[step], walk.sizes[step] // 2
            d_step = torch.mul(slopes_by_step[step], d[:, :, None], out=d_gates_by_step[step])
            if step:  # the first step starts from zeros
                d_step = d_step.flatten(2)
                d_hs[step - 1].narrow(1, 0, n).add_((d * zs[step]).baddbmm_(d_step, transposed))
                if hs:
                    d_w_h.baddbmm_(hs[step - 1].narrow(1, 0, n).mT, d_step)
        d_table = w_h.new_zeros(2 * context.inputs, 3, size).index_add_(0, walk.inputs, d_gates)
        d_b_h = d_table.view(-1, 2, 3 * size).sum(0)
        d_table[:, 2] = w_h.new_zeros(len(d_table), size).index_add_(0, walk.inputs, d_h.mul_(in_c))
        return None, d_table.view(-1, 2, 3 * size), d_w_h, d_b_h
