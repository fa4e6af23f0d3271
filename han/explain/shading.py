"""A column's values -> strengths from -1 to 1, and the legend that explains them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.explain.columns import Column, Meaning, by_method
from han.explain.records import BREAKDOWN
from han.models.arrays import Attribution, Floats
from han.render.figure import Ramp

_SMALLEST_SIGNED = 0.02  # effects and differences all below this are not worth full colour


class Shaded(NamedTuple):
    column: Column
    strengths: Attribution
    legend: list[Ramp]
    status: str = ""  # a method's scale, where its legend has no numbers


def shade(
    columns: Sequence[Column], shading: str = "paper", scale: str = "document"
) -> list[Shaded]:
    """Checkpoints share a scale. Methods differ tenfold in size, so each has its own, as have
    another model's attributions."""
    methods = by_method([column.result for column in columns])

    def group(column: Column) -> object:
        if not column.meaning:
            return None
        return id(column) if methods or not column.meaning.units else column.meaning.hues

    shaded = []
    for column in columns:
        peers = [each for each in columns if group(each) == group(column)]
        if column.meaning:
            shaded.append(_signed(column, column.meaning, peers, scale, methods))
        else:
            shaded.append(_attention(column, peers, shading != "word", scale))
    return shaded


def _attention(column: Column, peers: Sequence[Column], paper: bool, scale: str) -> Shaded:
    even = [each.result.replace(attention=None, has_sentence_weights=True) for each in peers]
    red = _top([each.values.sentences for each in peers], [e.sentence_weights for e in even], 2)
    blue = _top(
        [each.values.words for each in peers],
        [each.shades if paper else each.word_weights for each in even],
        3,
    )
    red, blue = (red, blue) if scale == "document" else (1.0, 1.0)
    titles = "Sentence attention", "Word attention" + " in its sentence" * (not paper)
    levels = zip(titles, ("sentence", "word"), (red, blue), column.values, strict=True)
    legend = [
        # Two figures, however small the weights of a long text are.
        Ramp(title, (hue,), "0", f"{top:.{max(2, 1 - math.floor(math.log10(top)))}f}")
        for title, hue, top, values in levels
        if values.any()
    ]
    return Shaded(column, Attribution(column.values[0] / red, column.values[1] / blue), legend)


def _top(values: list[Floats], even: list[Floats], contrast: float) -> float:
    """The value that gets full colour: the largest, unless nothing stands `contrast` times above
    an even share. Then the top is raised, so that near-uniform weights look flat."""
    flat, shares = np.concatenate(values), np.concatenate(even)
    if not flat[shares > 0].any():
        return 1.0
    peak = (flat[shares > 0] / shares[shares > 0]).max()
    return float(min(1, flat.max() * max(1, contrast / peak)))


def _signed(
    column: Column, meaning: Meaning, peers: Sequence[Column], scale: str, methods: bool
) -> Shaded:
    tops = [max(float(np.abs(each.values[level]).max()) for each in peers) for level in (0, 1)]
    if units := meaning.units:
        tops = [max(top, _SMALLEST_SIGNED) if scale == "document" else 1.0 for top in tops]
        amounts = [f"{units.span * top:.{2 * units.digits}f}" for top in tops]
    else:  # such values have no absolute scale
        amounts = [f"{top:.3g}" for top in tops]
    strengths = Attribution(*(column.values[level] / (tops[level] or 1) for level in (0, 1)))
    hues, (low, high), result = meaning.hues, meaning.sides, column.result
    if not result.kept.any():
        return Shaded(column, strengths, [])
    if methods and units:
        status = f"Full colour: ±{amounts[1]} {units.name} a word, ±{amounts[0]} a sentence."
        return Shaded(column, strengths, [Ramp("Effect", hues, low, high)], status)
    levels = "Sentence", "Phrase" if column.method == BREAKDOWN else "Word"
    legend = [
        Ramp(f"{level} {meaning.what}", hues, f"{low} {amount}", f"{amount} {high}")
        for level, amount in zip(levels, amounts, strict=True)
    ]
    return Shaded(column, strengths, legend if column.barred else legend[1:])
