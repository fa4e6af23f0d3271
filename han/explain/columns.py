"""What each column of a figure shows: attention, or values with a sign."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from han.display import one_line
from han.errors import HanError
from han.explain.explanation_data import ExplanationData
from han.explain.records import ATTENTION, BREAKDOWN, GIVEN, Breakdown, Effects
from han.explain.units import POINTS, Units, units_of
from han.models.arrays import Attribution, Floats
from han.render.colours import BY_LABEL, BY_RATING

DIFFERENCE = "difference"


class Meaning(NamedTuple):
    """Of a signed column's colours."""

    hues: tuple[str, str]  # below zero, and above
    sides: tuple[str, str]
    what: str
    units: Units | None  # None for another model's own


class Column(NamedTuple):
    result: ExplanationData
    name: str  # of its checkpoint, or of its method where methods stand side by side
    method: str
    values: Attribution  # where they have a better and a worse side, the better is above zero
    meaning: Meaning | None = None  # None for attention
    terms: tuple[tuple[str, Attribution], ...] = ()  # of a difference: each checkpoint's shares

    @property
    def barred(self) -> bool:
        """Whether each sentence has a block of colour beside it."""
        result = self.result
        has_numbers = self.meaning or result.has_attention or result.ids is not None  # a HAN pools
        return bool(has_numbers) and result.has_sentence_weights and self.method != BREAKDOWN

    @property
    def ranks_words(self) -> bool:
        has_values = not self.result.pending if self.meaning else self.result.has_attention
        return has_values and self.result.has_verdict


def by_method(results: Sequence[ExplanationData]) -> bool:
    """Whether these are one reading of a text, explained by several methods."""
    return (
        bool(results[0].checkpoint_hash)
        and len({(each.checkpoint_hash, each.struck) for each in results}) == 1
        and not any(each.edited for each in results)
        and len({each.method for each in results}) > 1
        and len({(each.effects.label, each.effects.target) for each in results if each.effects}) < 2
    )


def default_shading(results: Sequence[ExplanationData]) -> str:
    compared = len(results) > 1 and not by_method(results)
    return "effect" if compared and all(each.effects for each in results) else "paper"


def named_apart(results: Sequence[ExplanationData]) -> list[ExplanationData]:
    """With names that are safe to show. Checkpoints of the same name get numbers."""
    names = [one_line(result.checkpoint) for result in results]
    if not by_method(results):
        names = [f"{a} ({at + 1})" if names.count(a) > 1 else a for at, a in enumerate(names)]
    pairs = zip(results, names, strict=True)
    return [
        each if each.checkpoint == name else each.replace(checkpoint=name) for each, name in pairs
    ]


def columns_of(results: Sequence[ExplanationData], shading: str) -> list[Column]:
    methods, columns = by_method(results), []
    lead = next((each for each in results if each.effects), results[0])
    for result in results:
        name = result.method if methods else result.checkpoint
        signed = methods or shading == "effect" or result.method == GIVEN
        if signed and result.method != ATTENTION:
            columns.append(_effects(result, name, lead))
        elif result.breakdown and not result.has_attention and not methods:
            columns.append(_phrases(result, name, result.breakdown))
        elif shading == "effect" and not (methods or result.pending):
            raise HanError(
                'The "effect" shading needs effects: result.with_effects(model.effects(text)).'
            )
        else:
            words = result.word_weights if shading == "word" else result.shades
            sentences = result.sentence_weights * result.has_sentence_weights
            values = Attribution(sentences * result.has_attention, words * result.has_attention)
            columns.append(Column(result, name, ATTENTION, values))
    return columns


def _meaning(result: ExplanationData, label: str | None, what: str, units: Units | None) -> Meaning:
    """For values that point towards this label, or else to the better side."""
    if label is None:
        return Meaning(BY_RATING, ("worse", "better"), what, units)
    towards = f"towards {one_line(result.label_names[label])}"
    return Meaning(BY_LABEL, ("away", towards), what, units)


def breakdown_meaning(result: ExplanationData) -> Meaning:
    rated = (result.breakdown and result.breakdown.label) or result.label
    units = units_of(result)
    return _meaning(
        result, None if result.label_values else rated, f"effect, in {units.name}", units
    )


def _effects(result: ExplanationData, name: str, lead: ExplanationData) -> Column:
    """`lead` is the figure's first result with effects, whose colours the others follow."""
    like = lead.effects if lead.checkpoint_hash == result.checkpoint_hash else None
    effects = result.effects or like or Effects(result.label, (), (), target="rating")
    label: str | None = effects.label
    worth, sign = result.label_values, 1.0
    if worth and (effects.target or worth[effects.label] == max(worth.values())):
        label = None
    elif worth and worth[effects.label] == min(worth.values()):
        label, sign = None, -1.0
    elif lead.effects and len(result.label_names) == 2 and not result.multi_label:
        (other,) = result.label_names.keys() - {label}
        if result.label_names[other].casefold() == lead.label_names[lead.effects.label].casefold():
            label, sign = other, -1.0
    if effects.method == GIVEN:
        what = f"attribution of {result.checkpoint}"
        what += f", in {one_line(effects.units)}" if effects.units else ""
        meaning = _meaning(result, label, what, None)
    else:
        units = units_of(result) if effects.target else POINTS
        meaning = _meaning(result, label, f"effect, in {units.name}", units)
        sign = units.scaled(sign)
    values = Attribution(*(sign * level for level in result.flat_effects))
    return Column(result, name, result.method, values, meaning)


def _phrases(result: ExplanationData, name: str, found: Breakdown) -> Column:
    """A model with no attention is shaded by its breakdown: a word has its phrase's value."""
    units = units_of(result)
    values = Attribution(np.zeros(len(result.lengths)), np.zeros(result.word_count))
    for phrase in found.phrases:
        values.words[result.words_in(phrase.start, phrase.end)] = units.scaled(phrase.value)
    values.words[~result.kept] = 0
    return Column(result, name, BREAKDOWN, values, breakdown_meaning(result))


def shares(result: ExplanationData, over: ExplanationData, values: Floats | None = None) -> Floats:
    """Values, by default the shades, scaled so that their sizes sum to 1, on the words of `over`.

    Where the two split the text differently, each value is spread evenly over its characters.
    """
    own = result.shades if values is None else values
    own = own / (float(np.abs(own).sum()) or 1)
    if np.array_equal(result.spans, over.spans):
        return own
    totals = np.repeat(np.concatenate([[0], np.cumsum(own)]), 2)[1:-1]
    return np.asarray(np.diff(np.interp(over.spans, result.edges, totals)).ravel(), float)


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


def difference(results: Sequence[ExplanationData]) -> Column:
    """The first's share of attention less the second's."""
    if refusal := difference_refusal(results):
        raise HanError(refusal)
    first, second = results
    ours, theirs = shares(first, first), shares(second, first)

    def summed(words: Floats) -> Attribution:
        return Attribution(np.add.reduceat(words, first.firsts[:-1]), words)

    terms = (first.checkpoint, summed(ours)), (second.checkpoint, summed(theirs))
    sides = f"more from {second.checkpoint}", f"more from {first.checkpoint}"
    meaning = Meaning(BY_LABEL, sides, "attention, in points", POINTS)
    return Column(first, first.checkpoint, DIFFERENCE, summed(ours - theirs), meaning, terms)
