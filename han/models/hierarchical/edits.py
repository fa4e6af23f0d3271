"""Attention weights that a caller gives in place of the network's own."""

from collections.abc import Mapping, Sequence
from numbers import Integral

import numpy as np
import torch

from han.display import counted
from han.errors import HanError
from han.models.arrays import Floats, Integers
from han.network.documents import offsets
from han.network.network import UNEDITED, Edits

Weights = Sequence[float] | Floats


def attention_edits(
    lengths: Integers, sentence_weights: Weights | None, word_weights: Mapping[int, Weights] | None
) -> Edits:
    """A caller's weights, checked and scaled, for one document with sentences of these lengths."""
    p_s = p_w = None
    if sentence_weights is not None:
        p_s = _shares(sentence_weights, "sentence_weights", len(lengths), "sentence")
    if not isinstance(word_weights, Mapping | None):
        raise HanError(
            "`word_weights` maps a sentence's number to weights, such as {0: [0, 3, 1]}."
        )
    if word_weights:
        p_w = torch.full((int(lengths.sum()),), torch.nan, dtype=torch.float32)
        edges = offsets(lengths)
        for at, weights in word_weights.items():
            if not (isinstance(at, Integral) and 0 <= at < len(lengths)):
                raise HanError(
                    f"`word_weights` names sentence {at!r}, but the model reads "
                    f"{counted(len(lengths), 'sentence')} here, counted from 0."
                )
            first, last = edges[int(at) : int(at) + 2].tolist()
            p_w[first:last] = _shares(weights, f"word_weights[{at}]", last - first, "word")
    return UNEDITED if p_w is None and p_s is None else Edits(p_w, p_s)


def _shares(weights: Weights, name: str, count: int, item: str) -> torch.Tensor:
    try:
        values = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise HanError(f"`{name}` is a list of numbers, one for each {item}.") from error
    if values.ndim != 1:
        raise HanError(f"`{name}` is a flat list of numbers, one for each {item}.")
    if len(values) != count:
        raise HanError(
            f"`{name}` has {counted(len(values), 'weight')}, but the model reads "
            f"{counted(count, item)} there. Punctuation counts, and what is struck out does not."
        )
    if len(wrong := values[~np.isfinite(values) | (values < 0)]):
        raise HanError(f"`{name}` holds {wrong[0]:g}. A weight is a finite number, 0 or more.")
    if not values.any():
        raise HanError(f"`{name}` is all zeros, so it can't be scaled to sum to 1.")
    values = values / values.max()  # so that the sum cannot overflow
    return torch.from_numpy(values / values.sum()).float()
