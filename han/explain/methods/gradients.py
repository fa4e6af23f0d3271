"""Integrated gradients (Sundararajan et al., 2017), from all-zero word vectors.

    value of word t = x_t · the integral, for a from 0 to 1, of dP(label | a x) / dx_t

The integral is a weighted sum over a few values of a, by the Gauss-Legendre rule.

Shapes: N values of a, T words, E embedding dimensions.
"""

import numpy as np

from han.errors import TooMuchWorkError
from han.explain.methods.method import Method, Question, Values
from han.models.arrays import Integers
from han.models.protocol import Differentiable

MAX_SAMPLES = 1_000
MAX_STEPS = 2_000_000  # samples times words


def attribute(question: Question) -> Values:
    import torch

    with torch.inference_mode(False):  # which also turns gradients on, whatever the caller has set
        x, owners, logits, at_once = question.embed()
        nodes, widths = np.polynomial.legendre.leggauss(question.samples or 1)  # for -1 to 1
        scales, weights = torch.tensor((nodes + 1) / 2).to(x), torch.tensor(widths / 2).to(x)
        total = torch.zeros_like(x)
        for first in range(0, len(scales), at_once):
            piece = slice(first, first + at_once)
            faded = (scales[piece, None, None] * x).requires_grad_()  # (N, T, E)
            p = logits(faded).softmax(dim=1) @ torch.tensor(question.weights).to(x)
            total += torch.autograd.grad(p @ weights[piece], faded)[0].sum(dim=0)
            question.progress((first + len(faded)) / len(scales))
    lengths = question.lengths
    words = np.bincount(owners, (total * x).sum(dim=1).numpy(), lengths.sum())
    return Values(np.add.reduceat(words, np.cumsum(lengths) - lengths), words, samples=len(nodes))


def variants(lengths: Integers, samples: int) -> int:
    if samples > (most := min(MAX_SAMPLES, MAX_STEPS // max(int(lengths.sum()), 1))):
        raise TooMuchWorkError(
            f"Gradients take up to {most:,} steps on this text, not {samples:,}. Ask for fewer."
        )
    return samples


METHOD = Method(
    "Gradients",
    "What each word adds as all fade in from zero.",
    "Faded words are not real text.",
    attribute,
    variants,
    50,
    "step",
    Differentiable,
)
