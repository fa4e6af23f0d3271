"""The facts about each word and sentence, which show when one points at it."""

from collections.abc import Sequence

import numpy as np

from han.display import one_line, signed
from han.explain import wording
from han.explain.columns import Column
from han.explain.explanation_data import ExplanationData
from han.explain.records import BREAKDOWN, GIVEN, Effects
from han.explain.units import units_of


def tips(column: Column, is_word: bool, part: slice) -> list[tuple[str, ...]]:
    """The lines for each of these words, or else sentences."""
    if column.terms:
        (first, ours), (second, theirs) = column.terms
        pairs = zip(ours[is_word][part].tolist(), theirs[is_word][part].tolist(), strict=True)
        return [_difference(first, second, *shares) for shares in pairs]
    result, values = column.result, column.values[is_word][part].tolist()
    facts = _attention(result, is_word, part) if result.has_attention else []
    facts.append(_spellings(result, part) if is_word else [""] * len(values))
    if column.method == BREAKDOWN:
        units = units_of(result)
        amounts = (signed(units.span * value, units.digits + 1) for value in values)
        facts.append([f"Its phrase adds {amount} {units.name}" for amount in amounts])
    elif result.effects:
        facts.append(_effects(result, result.effects, is_word, part))
    return [tuple(filter(None, lines)) for lines in zip(*facts, strict=True)]


def _attention(result: ExplanationData, is_word: bool, part: slice) -> list[Sequence[str]]:
    if not result.has_sentence_weights:
        return [[f"Word weight {p:.3f}" for p in result.shades[part].tolist()]] * is_word
    sentences = [f"Sentence weight {p:.3f}" for p in result.sentence_weights.tolist()]
    if not is_word:
        return [sentences[part]]
    return [
        [f"Word weight {p:.3f}" for p in result.word_weights[part].tolist()],
        [sentences[at] for at in result.owners[part].tolist()],
        [f"Combined {shade:.3f}" for shade in result.shades[part].tolist()],
    ]


def _spellings(result: ExplanationData, part: slice) -> list[str]:
    lines = dict.fromkeys(np.flatnonzero(~result.known).tolist(), "Unknown word")
    lines |= {at: f"Read as {wording.quoted(word)}" for at, word in result.read_as.items()}
    return [lines.get(at, "") for at in range(result.word_count)[part]]


def _effects(result: ExplanationData, effects: Effects, is_word: bool, part: slice) -> list[str]:
    values = result.flat_effects[is_word][part].tolist()
    if effects.method == GIVEN:
        return [f"Attribution {x:+.3g} {one_line(effects.units or '')}".rstrip() for x in values]
    units = wording.effect_units(result)
    amounts = [signed(units.shown(value), units.digits + 1) for value in values]
    if result.flat_errors:
        pairs = zip(amounts, result.flat_errors[is_word][part].tolist(), strict=True)
        amounts = [f"{a} ± {units.shown(error):.{units.digits + 1}f}" for a, error in pairs]
    return [f"Effect {amount} {units.name}" for amount in amounts]


def _difference(first: str, second: str, ours: float, theirs: float) -> tuple[str, ...]:
    lead = round(100 * (ours - theirs), 1)
    gap = (
        f"{abs(lead)} points more from {first if lead > 0 else second}" if lead else "No difference"
    )
    return f"Attention from {first} {ours:.1%}", f"Attention from {second} {theirs:.1%}", gap
