"""Weights and effects -> strengths from -1 to 1, and the legend that explains them."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from han.display import one_line
from han.errors import HanError
from han.explain import wording
from han.explain.agreement import shares
from han.explain.columns import by_method, columns_of
from han.explain.explanation_data import ExplanationData
from han.explain.records import GIVEN, Floats
from han.render.figure import Ramp

_SIGNED = ("minus", "plus")
_SMALLEST_SIGNED = 0.02  # effects and differences all below this are not worth full colour


class Shades(NamedTuple):
    sentences: list[Floats]  # for each column
    words: list[Floats]
    legend: list[Ramp]
    tops: list[tuple[str, ...]]  # for each column, what gets full colour: in a sentence, in a word


def shade(results: Sequence[ExplanationData], shading: str, scale: str) -> Shades:
    """Checkpoints share a scale. Methods differ tenfold in size, so each has its own."""
    if shading == "difference":
        return _difference(results, scale)
    columns, methods = columns_of(results, shading), by_method(results)
    groups: dict[object, list[int]] = {}
    for at, column in enumerate(columns):
        alone = column.signed and (methods or column.result.method == GIVEN)
        groups.setdefault(at if alone else "shared", []).append(at)
    by_column: dict[int, tuple[Floats, Floats, tuple[str, ...]]] = {}
    legend = []
    for places in groups.values():
        group = [results[at] for at in places]
        if signed := columns[places[0]].signed:
            found = _effects(group, scale)
        else:
            found = _attention(group, shading != "word", scale)
        by_column.update(
            zip(places, zip(found.sentences, found.words, found.tops, strict=True), strict=True)
        )
        if not (signed and methods):
            barred = any(each.has_sentence_weights for each in group)
            legend += found.legend if barred else found.legend[1:]
    if methods and results[0].kept.any():
        legend.append(Ramp("Effect", _SIGNED, "away", _towards(results)))
    sentences, words, tops = zip(*(by_column[at] for at in range(len(results))), strict=True)
    return Shades([*sentences], [*words], legend, [*tops])


def _attention(results: Sequence[ExplanationData], paper: bool, scale: str) -> Shades:
    sentences, words, even_sentences, even_words = [], [], [], []
    for result in results:
        attends = result.has_attention or result.edited
        count = max(int(np.count_nonzero(result.lengths)), 1)
        sentences.append(result.sentence_weights * attends * result.has_sentence_weights)
        words.append((result.shades if paper else result.word_weights) * attends)
        even_sentences.append(np.full(len(result.lengths), 1 / count))
        even_words.append((count**-0.5 if paper else 1.0) / result.lengths.clip(1)[result.owners])
    red = _top(sentences, even_sentences, 2) if scale == "document" else 1.0
    blue = _top(words, even_words, 3) if scale == "document" else 1.0
    title = "Word attention" if paper else "Word attention in its sentence"
    legend = [
        Ramp("Sentence attention", ("sentence",), "0", _amount(red)),
        Ramp(title, ("word",), "0", _amount(blue)),
    ]
    shown = legend if any(each.any() for each in words) else []
    tops = [(_amount(red), _amount(blue))] * len(results)
    return Shades(
        [each / red for each in sentences], [each / blue for each in words], shown, [*tops]
    )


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


def _towards(results: Sequence[ExplanationData]) -> str:
    names = {wording.label_name(each, each.effects.label) for each in results if each.effects}
    if len(names) > 1:
        return "towards each one's label"
    return f"towards {names.pop() if names else wording.label_name(results[0])}"


def _effects(results: Sequence[ExplanationData], scale: str) -> Shades:
    first, sides = results[0], ("away −", _towards(results))
    sentences, words = zip(*(result.flat_effects for result in results), strict=True)
    if first.effects and first.method == GIVEN:
        title = f"attribution of {one_line(first.checkpoint)}"
        title += f", in {one_line(first.effects.units)}" if first.effects.units else ""
        return _signed(sentences, words, title, sides, _in_own_units)
    shades = _signed(sentences, words, "effect, in points", sides, partial(_in_points, scale))
    return shades if any(result.kept.any() for result in results) else shades._replace(legend=[])


def difference_refusal(results: Sequence[ExplanationData]) -> str:
    """Why these can't be shaded by their difference, or ""."""
    if (count := 1 if by_method(results) else len(results)) != 2:
        return f'The "difference" shading needs two checkpoints, not {count}.'
    for result in results:
        if not result.has_attention:
            return f"{result.checkpoint} has no attention to take a difference of."
        if not result.readable:
            return f"{result.checkpoint} cannot read this text, so there is no difference to show."
    return ""


def _difference(results: Sequence[ExplanationData], scale: str) -> Shades:
    if refusal := difference_refusal(results):
        raise HanError(refusal)
    first, second = results
    words = shares(first, first) - shares(second, first)
    sentences = np.add.reduceat(words, first.firsts[:-1])
    sides = f"{one_line(second.checkpoint)} +", one_line(first.checkpoint)
    return _signed([sentences], [words], "attention, in points", sides, partial(_in_points, scale))


def _in_points(scale: str, largest: float) -> tuple[float, str]:
    top = max(largest, _SMALLEST_SIGNED) if scale == "document" else 1.0
    return top, f"{100 * top:.0f}"


def _in_own_units(largest: float) -> tuple[float, str]:
    """Such values have no absolute scale."""
    return largest or 1.0, f"{largest:.3g}"


def _signed(
    sentences: Sequence[Floats],
    words: Sequence[Floats],
    what: str,
    sides: tuple[str, str],
    top_of: Callable[[float], tuple[float, str]],
) -> Shades:
    """`top_of` takes the largest size, and gives the size that gets full colour, and its text."""
    scaled, legend, amounts = [], [], []
    for level, values in (("Sentence", sentences), ("Word", words)):
        top, amount = top_of(float(np.abs(np.concatenate(values)).max()))
        scaled.append([each / top for each in values])
        amounts.append(amount)
        ends = f"{sides[0]}{amount}", f"+{amount} {sides[1]}"
        legend.append(Ramp(f"{level} {what}", _SIGNED, *ends))
    return Shades(scaled[0], scaled[1], legend, [tuple(amounts)] * len(words))
