"""What a caller may change before a text is read: words struck out, and the attention itself."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from operator import index

import numpy as np
import torch
from numpy.typing import NDArray

from han.display import counted
from han.errors import HanError
from han.explain.records import Floats
from han.network.documents import Integers, offsets
from han.network.network import UNEDITED, Edits
from han.text import Split

Spans = Iterable[tuple[int, int]]
Weights = Sequence[float] | Floats


def checked_spans(without: Spans, length: int) -> list[tuple[int, int]]:
    try:
        spans = [(index(start), index(end)) for start, end in without]
    except (TypeError, ValueError) as error:
        raise HanError("`without` is a list of (start, end) spans, such as [(5, 10)].") from error
    for start, end in spans:
        if not 0 <= start <= end <= length:
            raise HanError(f"The span ({start}, {end}) is not inside the text, 0 to {length}.")
    return spans


def kept_words(split: Split, without: Spans, length: int) -> NDArray[np.bool_]:
    kept = np.ones(len(split.words), dtype=bool)
    for start, end in checked_spans(without, length):
        first = (bisect_left(split.edges, start) + 1) // 2
        kept[first : bisect_right(split.edges, end) // 2] = False
    return kept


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
        p_w, edges = (
            torch.full((int(lengths.sum()),), torch.nan, dtype=torch.float32),
            offsets(lengths),
        )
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
