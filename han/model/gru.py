"""A bidirectional GRU over ragged batches, with the parameters and results of `nn.GRU`.

    r, z = sigmoid(W_i x + b_i + W_h h + b_h)
    c    = tanh(W_ic x + b_ic + r * (W_hc h + b_hc))
    h'   = (1 - z) * c + z * h

It is faster than `nn.GRU` on a CPU because the terms in x are computed once for each distinct
input, both directions advance in one `bmm`, and the backward pass is written out.

Shapes: n sequences alive at a step, H units a direction, 2 directions.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from han.model.ragged import Ragged

_aten = torch.ops.aten


class Gates(NamedTuple):
    """The terms that depend on the input alone, a row for each input."""

    reset_update: Tensor  # (inputs, 2 * 2H)
    candidate: Tensor  # (inputs, 2 * H), doubled


class Kernel(NamedTuple):
    """The parameters, arranged for the loop.

    The candidate's terms are doubled: tanh(x) = 2 sigmoid(2x) - 1, and on a CPU the sigmoid
    costs a third of the tanh.
    """

    input_rz: Tensor  # (2 * 2H, input)
    bias_rz: Tensor  # (2 * 2H,)
    input_c: Tensor  # (2 * H, input)
    bias_c: Tensor  # (2 * H,)
    hidden_rz: Tensor  # (2, H, 2H)
    hidden_c: Tensor  # (2, H, H)
    hidden_bias_c: Tensor  # (2, 1, H)


class RaggedGRU(nn.Module):
    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.hidden_size = hidden_size
        stock = nn.GRU(input_size, hidden_size, bidirectional=True)
        for name, parameter in stock.named_parameters():
            self.register_parameter(name, parameter)
        self._frozen: Kernel | None = None

    def freeze(self) -> None:
        """Arrange the parameters once, for a model whose weights will not change again."""
        self._frozen = self.kernel()

    def kernel(self) -> Kernel:
        if self._frozen is not None:
            return self._frozen
        (w_rz, w_c), (b_rz, b_c), (u_rz, u_c), (d_rz, d_c) = (
            torch.stack([getattr(self, f"{name}_l0"), getattr(self, f"{name}_l0_reverse")]).split(
                2 * self.hidden_size, dim=1
            )
            for name in ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
        )
        return Kernel(
            w_rz.flatten(0, 1),
            (b_rz + d_rz).flatten(),
            2 * w_c.flatten(0, 1),
            2 * b_c.flatten(),
            u_rz.mT.contiguous(),
            2 * u_c.mT.contiguous(),
            2 * d_c[:, None],
        )

    def gates(self, inputs: Tensor) -> Gates:
        kernel = self.kernel()
        return Gates(
            functional.linear(inputs, kernel.input_rz, kernel.bias_rz),
            functional.linear(inputs, kernel.input_c, kernel.bias_c),
        )

    def forward(self, gates: Gates, rows: Tensor, batch: Ragged) -> Tensor:
        """States (items, 2H), where item i has the input behind row `rows[i]` of `gates`."""
        kernel, size = self.kernel(), self.hidden_size
        alive, (reads, slots) = batch.schedule[0], map(batch.tensor, batch.schedule[1:])
        lookups = 2 * rows.index_select(0, reads >> 1) + (reads & 1)  # (input, direction) rows
        tensors = (
            gates.reset_update.view(-1, 2 * size),
            gates.candidate.view(-1, size),
            kernel.hidden_rz,
            kernel.hidden_c,
            kernel.hidden_bias_c,
        )
        if torch.is_grad_enabled():
            states: Tensor = _Scan.apply(*tensors, lookups, alive, reads, slots)
        else:
            states = _scan(*tensors, lookups, alive).index_select(0, slots)
        return states.view(-1, 2 * size)


def _scan(
    table_rz: Tensor,
    table_c: Tensor,
    hidden_rz: Tensor,
    hidden_c: Tensor,
    bias_c: Tensor,
    lookups: Tensor,
    alive: list[int],
    tape: list[tuple[Tensor, ...]] | None = None,
) -> Tensor:
    """All states (2 * items, H), in the order (step, direction, sequence)."""
    size = table_c.shape[1]
    states = table_c.new_empty(len(lookups), size)
    h = table_c.new_zeros(2, alive[0], size)
    minus_one = table_c.new_full((), -1)
    start = 0
    for n in alive:
        stop = start + 2 * n
        rows, h = lookups[start:stop], h[:, :n]
        rz = table_rz.index_select(0, rows).view(2, n, -1).baddbmm_(h, hidden_rz).sigmoid_()
        r, z = rz.chunk(2, dim=2)
        recalled = torch.baddbmm(bias_c, h, hidden_c)  # (2, n, H)
        c = table_c.index_select(0, rows).view(2, n, -1).addcmul_(r, recalled).sigmoid_()
        torch.add(minus_one, c, alpha=2, out=c)
        if tape is not None:
            tape.append((rows, h, rz, recalled, c))
        h = torch.lerp(c, h, z, out=states[start:stop].view(2, n, -1))
        start = stop
    return states


class _Scan(torch.autograd.Function):
    """`_scan` in item order, with backpropagation through time."""

    @staticmethod
    def forward(context: Any, *arguments: Any) -> Tensor:
        table_rz, table_c, hidden_rz, hidden_c, bias_c = arguments[:5]
        lookups, alive, context.reads, slots = arguments[5:]
        context.tape = tape = list[tuple[Tensor, ...]]()
        context.save_for_backward(table_rz, table_c, hidden_rz, hidden_c, bias_c)
        states = _scan(table_rz, table_c, hidden_rz, hidden_c, bias_c, lookups, alive, tape)
        return states.index_select(0, slots)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        hidden_rz, hidden_c = (weight.mT.contiguous() for weight in context.saved_tensors[2:4])
        totals = [torch.zeros_like(tensor) for tensor in context.saved_tensors]
        d_table_rz, d_table_c, d_hidden_rz, d_hidden_c, d_bias_c = totals
        d_states, carried, stop = gradients[0].contiguous(), None, len(context.reads)
        while context.tape:
            rows, h, rz, recalled, c = context.tape.pop()
            start = stop - len(rows)
            d_h = d_states.index_select(0, context.reads[start:stop]).view_as(c)
            if carried is not None:
                d_h[:, : carried.shape[1]] += carried
            r, z = rz.chunk(2, dim=2)
            carried = d_h * z
            d_c = _aten.tanh_backward(d_h - carried, c).mul_(0.5)  # its input was doubled
            d_rz = torch.empty_like(rz)
            d_r, d_z = d_rz.chunk(2, dim=2)
            torch.mul(d_c, recalled, out=d_r)
            torch.mul(d_h, torch.sub(h, c, out=c), out=d_z)
            _aten.sigmoid_backward.grad_input(d_rz, rz, grad_input=d_rz)
            d_recalled = torch.mul(d_c, r, out=recalled)
            d_table_rz.index_add_(0, rows, d_rz.flatten(0, 1))
            d_table_c.index_add_(0, rows, d_c.flatten(0, 1))
            d_bias_c += d_recalled.sum(1, keepdim=True)
            if start:  # the first step starts from zeros
                carried.baddbmm_(d_rz, hidden_rz).baddbmm_(d_recalled, hidden_c)
                d_hidden_rz.baddbmm_(h.mT, d_rz)
                d_hidden_c.baddbmm_(h.mT, d_recalled)
            stop = start
        return *totals, None, None, None, None
