"""Weights and effects -> strengths from -1 to 1 on one scale, and the legend that explains it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.analysis.table import Floats, WordTable
from han.display import one_line
from han.errors import HanError
from han.render import wording

_SMALLEST_SIGNED = 0.02  # effects and differences all below this are not worth full colour


class Ramp(NamedTuple):
    title: str
    hues: tuple[str, ...]  # one hue from white, or two with white between
    low: str
    high: str


class Shades(NamedTuple):
    sentences: list[Floats]  # for each column
    words: list[Floats]
    legend: list[Ramp]
    signed: bool


def shade(tables: Sequence[WordTable], shading: str, scale: str) -> Shades:
    if shading == "effect":
        return _effects(tables, scale)
    if shading == "difference":
        return _difference(tables, scale)
    return _attention(tables, shading == "paper", scale)


def _attention(tables: Sequence[WordTable], paper: bool, scale: str) -> Shades:
    sentences, words, even_sentences, even_words = [], [], [], []
    for table in tables:
        attends, count = table.result.has_attention, max(int(np.count_nonzero(table.lengths)), 1)
        sentences.append(table.sentence_weights * attends)
        words.append((table.shades if paper else table.weights) * attends)
        even_sentences.append(np.full(len(table.lengths), 1 / count))
        even_words.append((count**-0.5 if paper else 1) / table.lengths.clip(1)[table.owners])
    red = _top(sentences, even_sentences, 2) if scale == "document" else 1.0
    blue = _top(words, even_words, 3) if scale == "document" else 1.0
    legend = [
        Ramp("Sentence attention", ("sentence",), "0", f"{red:.2f}"),
        Ramp(
            "Word attention" if paper else "Word attention in its sentence",
            ("word",),
            "0",
            f"{blue:.2f}",
        ),
    ]
    shown = legend if any(table.result.has_attention for table in tables) else []
    return Shades([each / red for each in sentences], [each / blue for each in words], shown, False)


def _top(values: list[Floats], even: list[Floats], contrast: float) -> float:
    """The value that gets full colour: the largest, unless nothing stands `contrast` times above
    an even share. Then the top is raised, so that near-uniform weights look flat."""
    flat = np.concatenate(values)
    if not flat.any():
        return 1.0
    peak = (flat / np.concatenate(even)).max()
    return float(min(1, flat.max() * max(1, contrast / peak)))


def _effects(tables: Sequence[WordTable], scale: str) -> Shades:
    names = set()
    for table in tables:
        if table.result.effects is None:
            raise HanError(
                'The "effect" shading needs effects: result.with_effects(model.effects(text)).'
            )
        names.add(wording.label_name(table.result, table.result.effects.label))
    target = names.pop() if len(names) == 1 else "the label"
    sentences, words = zip(*(table.effects for table in tables), strict=True)
    return _signed(sentences, words, scale, "effect", ("away", f"towards {target}"))


def _difference(tables: Sequence[WordTable], scale: str) -> Shades:
    if len(tables) != 2:
        raise HanError(f'The "difference" shading needs two checkpoints, not {len(tables)}.')
    first, second = tables
    for result in (first.result, second.result):
        if not result.has_attention:
            raise HanError(f"{result.checkpoint} has no attention to take a difference of.")
    words = first.shares - second.shares_over(first)
    sides = tuple(one_line(table.result.checkpoint) for table in (second, first))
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
