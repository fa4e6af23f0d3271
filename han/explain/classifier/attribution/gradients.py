"""Integrated gradients (Sundararajan et al., 2017), from all-zero word vectors.

    value of word t = x_t · the integral, for a from 0 to 1, of dP(label | a x) / dx_t

The integral is a weighted sum over a few values of a, by the Gauss-Legendre rule.

Shapes: N values of a, T words, E embedding dimensions.
"""

import numpy as np
import torch

from han.errors import TooMuchWorkError
from han.explain.classifier.attribution.values import Question, Values
from han.network.documents import Documents, Integers, offsets
from han.network.network import Network

MAX_SAMPLES = 1_000
MAX_STEPS = 2_000_000  # samples times words
_WORDS_AT_ONCE = 5_000  # about 30 ms of work each way


def check(lengths: Integers, samples: int) -> None:
    if samples > (most := min(MAX_SAMPLES, MAX_STEPS // int(lengths.sum()))):
        raise TooMuchWorkError(
            f"Gradients take up to {most:,} steps on this text, not {samples:,}. Ask for fewer."
        )


@torch.inference_mode(False)  # which also turns gradients on, whatever the caller has set
def attribute(network: Network, document: Documents, question: Question) -> Values:
    x = network.embedding(torch.from_numpy(document.ids))  # (T, E)
    nodes, widths = np.polynomial.legendre.leggauss(question.samples)  # for -1 to 1
    scales, weights = torch.tensor((nodes + 1) / 2).to(x), torch.tensor(widths / 2).to(x)
    at_once, total = max(1, _WORDS_AT_ONCE // len(x)), torch.zeros_like(x)
    for first in range(0, len(scales), at_once):
        piece = slice(first, first + at_once)
        faded = (scales[piece, None, None] * x).requires_grad_()  # (N, T, E)
        copies = document.take(np.zeros(len(faded), dtype=np.int64))
        logits = network.read(faded.flatten(0, 1), torch.arange(len(copies.ids)), copies).logits
        p = logits.softmax(dim=1)[:, question.target]
        question.progress((first + len(faded) / 2) / len(scales))
        total += torch.autograd.grad(p @ weights[piece], faded)[0].sum(dim=0)
        question.progress((first + len(faded)) / len(scales))
    words = (total * x).sum(dim=1).double().numpy()
    return Values(np.add.reduceat(words, offsets(document.sentence_lengths)[:-1]), words)
