"""Weights and effects -> strengths from -1 to 1 on one scale, and the legend that explains it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.display import one_line
from han.errors import HanError
from han.explanation import records, wording
from han.explanation.agreement import shares
from han.explanation.records import ExplanationData, Floats
from han.render.figure import Ramp

_SMALLEST_SIGNED = 0.02  # effects and differences all below this are not worth full colour


class Shades(NamedTuple):
    sentences: list[Floats]  # for each column
    words: list[Floats]
    legend: list[Ramp]
    signed: bool


def shade(results: Sequence[ExplanationData], shading: str, scale: str) -> Shades:
    if shading == "effect":
        return _effects(results, scale)
    if shading == "difference":
        return _difference(results, scale)
    return _attention(results, shading == "paper", scale)


def _attention(results: Sequence[ExplanationData], paper: bool, scale: str) -> Shades:
    sentences, words, even_sentences, even_words = [], [], [], []
    for result in results:
        attends = result.has_attention or result.edited
        count = max(int(np.count_nonzero(result.lengths)), 1)
        sentences.append(result.sentence_weights * attends)
        words.append((result.shades if paper else result.word_weights) * attends)
        even_sentences.append(np.full(len(result.lengths), 1 / count))
        even_words.append(
            records.shade(1 / count if paper else 1.0, 1.0) / result.lengths.clip(1)[result.owners]
        )
    red = _top(sentences, even_sentences, 2) if scale == "document" else 1.0
    blue = _top(words, even_words, 3) if scale == "document" else 1.0
    title = "Word attention" if paper else "Word attention in its sentence"
    legend = [
        Ramp("Sentence attention", ("sentence",), "0", _amount(red)),
        Ramp(title, ("word",), "0", _amount(blue)),
    ]
    shown = legend if any(each.any() for each in words) else []
    return Shades([each / red for each in sentences], [each / blue for each in words], shown, False)


def _amount(top: float) -> str:
    """Two figures, however small the weights of a long text are."""
    return f"{top:.{max(2, 1 - math.floor(math.log10(top)))}f}"


def _top(values: list[Floats], even: list[Floats], contrast: float) -> float:
    """The value that gets full colour: the largest, unless nothing stands `contrast` times above
    an even share. Then the top is raised, so that near-uniform weights look flat."""
    flat = np.concatenate(values)
    if not flat.any():
        return 1.0
    peak = (flat / np.concatenate(even)).max()
    return float(min(1, flat.max() * max(1, contrast / peak)))


def _effects(results: Sequence[ExplanationData], scale: str) -> Shades:
    names = set()
    for result in results:
        if result.effects is None:
            raise HanError(
                'The "effect" shading needs effects: result.with_effects(model.effects(text)).'
            )
        names.add(wording.label_name(result, result.effects.label))
    target = names.pop() if len(names) == 1 else "each one's label"
    sentences, words = zip(*(result.flat_effects for result in results), strict=True)
    shades = _signed(sentences, words, scale, "effect", ("away", f"towards {target}"))
    return shades if any(result.kept.any() for result in results) else shades._replace(legend=[])


def _difference(results: Sequence[ExplanationData], scale: str) -> Shades:
    if len(results) != 2:
        raise HanError(f'The "difference" shading needs two checkpoints, not {len(results)}.')
    first, second = results
    for result in results:
        if not result.has_attention:
            raise HanError(f"{result.checkpoint} has no attention to take a difference of.")
    words = shares(first, first) - shares(second, first)
    sides = tuple(one_line(result.checkpoint) for result in (second, first))
    return _signed([np.add.reduceat(words, first.firsts[:-1])], [words], scale, "attention", sides)


def _signed(
    sentences: Sequence[Floats],
    words: Sequence[Floats],
    scale: str,
    what: str,
    sides: Sequence[str],
) -> Shades:
    scaled, legend = [], []
    for level, values in (("Sentence", sentences), ("Word", words)):
        largest = max(np.abs(np.concatenate(values)).max(), _SMALLEST_SIGNED)
        top = float(largest) if scale == "document" else 1.0
        scaled.append([each / top for each in values])
        signs = ("−", "+") if what == "effect" else ("+", "+")
        low, high = f"{sides[0]} {signs[0]}{100 * top:.0f}", f"{signs[1]}{100 * top:.0f} {sides[1]}"
        legend.append(Ramp(f"{level} {what}, in points", ("minus", "plus"), low, high))
    return Shades(scaled[0], scaled[1], legend, True)
