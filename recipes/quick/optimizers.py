"""Muon for the network's matrices, and RMSprop for the rows of its embedding."""

import torch
from torch import Tensor


class Muon:
    """`torch.optim.Muon`, in float32: its bfloat16 takes ten times as long on many processors."""

    def __init__(self, matrices: list[Tensor], weight_decay: float) -> None:
        self.momenta = {matrix: torch.zeros_like(matrix) for matrix in matrices}
        self.weight_decay = weight_decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self.momenta.items():
            direction = matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9)
            matrix.mul_(1 - rate * self.weight_decay)
            matrix.sub_(_orthogonal(direction), alpha=rate * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(x: Tensor) -> Tensor:
    """With its singular values near 1, by five Newton-Schulz steps."""
    if x.shape[0] > x.shape[1]:
        return _orthogonal(x.T).T
    x = x / x.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


class RowRMSprop:
    """Updates the rows of an embedding that a batch used, with one step size for each.

    The batch's mean squared gradient is added to each row's own, so rare words take small steps.
    Under Adam they take steps as large as common words do, and memorize their reviews.
    """

    def __init__(self, table: Tensor) -> None:
        self.table = table
        self.squares, self.totals = torch.zeros(2, len(table))

    def step(self, rows: Tensor, gradient: Tensor, rate: float) -> None:
        squares = gradient.square().mean(dim=1)
        self.squares[rows] = self.squares[rows].lerp(squares, 0.02)
        self.totals[rows] = 0.98 * self.totals[rows] + 0.02
        scale = (self.squares[rows] / self.totals[rows] + squares.mean()).rsqrt()
        self.table.index_add_(0, rows, gradient.mul_(-rate * scale[:, None]))
