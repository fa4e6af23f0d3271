"""Every value that the network computed for one text, as NumPy arrays.

Shapes: n items (a sentence's words, or the sentences), H GRU units a direction, A attention units.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from han.models.arrays import Floats
from han.network.documents import Documents, offsets
from han.network.network import Attended, Edits, Level, Network


@dataclass(frozen=True, eq=False)
class LevelTrace:
    """The block, run over one sequence. With mean pooling A is 0, so every score is 0."""

    inputs: Floats  # x (n, width): embeddings, or sentence vectors
    states: Floats  # h (n, 2H), the forward half first
    keys: Floats  # u (n, A)
    context: Floats  # (A,)
    scores: Floats  # u · context (n,)
    weights: Floats  # (n,) their softmax, or the weights that were given
    vector: Floats  # weights @ states (2H,)


@dataclass(frozen=True, eq=False)
class Trace:
    words: tuple[LevelTrace, ...]  # one for each sentence
    sentences: LevelTrace
    contributions: Floats  # (sentences, labels) a_i * (W_c h_i)
    bias: Floats  # b_c (labels,)
    logits: Floats  # (labels,) the contributions' sum plus the bias
    probabilities: Floats  # (labels,)


@torch.inference_mode()
def traced(network: Network, document: Documents, edits: Edits) -> Trace:
    words, sentences, (logits,) = network(document, edits)
    x = network.embedding(torch.from_numpy(document.ids))
    spans = enumerate(pairwise(offsets(document.sentence_lengths).tolist()))
    contributions = sentences.weights[:, None] * (sentences.states @ network.output.weight.T)
    return Trace(
        tuple(_sequence(network.word, x, words, at, slice(*span)) for at, span in spans),
        _sequence(network.sentence, words.vectors, sentences, 0, slice(None)),
        *map(_array, (contributions, network.output.bias, logits, logits.double().softmax(0))),
    )


def _sequence(level: Level, x: Tensor, found: Attended, at: int, items: slice) -> LevelTrace:
    context = level.context if level.pooling == "attention" else torch.empty(0)
    h, u, scores, a = (values[items] for values in found[:4])
    return LevelTrace(*map(_array, (x[items], h, u, context, scores, a, found.vectors[at])))


def _array(values: Tensor) -> Floats:
    """A copy, so that no caller can write into the network's weights."""
    return np.array(values.numpy())
