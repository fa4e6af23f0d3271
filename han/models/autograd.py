"""A torch function as one on arrays, with the way back through it."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor

from han.errors import ModelError
from han.models.arrays import Floats


@torch.inference_mode(False)  # which also turns gradients on, whatever the caller has set
def forward(
    function: Callable[[Tensor], Tensor], inputs: Floats
) -> tuple[Floats, Callable[[Floats], Floats]]:
    """The outputs, and a function from their gradients to those of the inputs."""
    x = torch.from_numpy(inputs).requires_grad_()
    if not (y := function(x)).isfinite().all():
        raise ModelError("The model has weights so large that they overflow. Retrain it.")
    return y.detach().double().numpy(), partial(_backward, x, y)


@torch.inference_mode(False)
def _backward(x: Tensor, y: Tensor, gradients: Floats) -> Floats:
    # Passed as `grad_outputs`, they would have torch import sympy, which takes half a second.
    total = (y * torch.from_numpy(gradients).to(y)).sum()
    (found,) = torch.autograd.grad(total, x, retain_graph=True)
    return found.numpy()
