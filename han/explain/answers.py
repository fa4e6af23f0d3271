"""The sentences over a breakdown: what counted most, or where models part."""

from collections.abc import Sequence

from han.explain import wording
from han.explain.differences import Difference
from han.explain.explanation_data import ExplanationData
from han.explain.units import units_of

# All as shares of the rating's range.
_SLIGHT = 0.03  # a phrase's value that counts as none
_GAP = 0.08  # between two values that count as alike
_MIXED = 0.1  # from the middle, for a rating that takes no side


def largest(
    result: ExplanationData, every: Sequence[Difference], top: Difference, number: str
) -> str:
    """`number` is what is printed beside the bar of the `top` phrase."""
    (value,), units = top.values, units_of(result)
    if abs(value) < _SLIGHT:
        return "No phrase moves the rating much."
    what = "the rating" if result.label_values else f"the chance of {wording.rated_label(result)}"
    moves = f"{'raises' if value > 0 else 'lowers'} {what} by {number.lstrip('+−')} {units.name}"
    if len(every) == 1:
        return f"The text is one phrase, which {moves}."
    outweighed = value * sum(each.values[0] for each in every) < 0
    quote = wording.quoted(wording.phrase(result, top), 60)
    return f"{quote} counts most: it {moves}{', though the rest outweigh it' * outweighed}."


def _comparable(results: Sequence[ExplanationData]) -> bool:
    """Whether all break down one thing: how good the text is, or the chance of one label."""
    rated = {None if e.label_values else wording.rated_label(e).casefold() for e in results}
    return len(rated) == 1 and all(each.breakdown for each in results)


def widest(results: Sequence[ExplanationData], phrases: Sequence[Difference]) -> list[Difference]:
    """The phrases on which models part, the widest gap first."""
    if not _comparable(results):
        return []
    ranked = sorted(phrases, key=lambda each: -each.gap)
    return [each for each in ranked if each.gap >= max(_GAP, ranked[0].gap / 2)]


def comparison(results: Sequence[ExplanationData], phrase: Difference | None) -> str:
    *others, last = (f"{each.checkpoint} says {wording.rating(each)}" for each in results)
    line = f"{_agreement(results)}: {', '.join(others)}, and {last}."
    if phrase:
        return f"{line} {_parting(results, phrase)}"
    return f"{line} They weigh each phrase much alike." if _comparable(results) else line


def _agreement(results: Sequence[ExplanationData]) -> str:
    if not all(each.label_values for each in results):
        names = [{name.casefold() for name in each.label_names.values()} for each in results]
        if any(each != names[0] for each in names):
            return "Their labels differ"
        verdicts = {wording.label_name(each).casefold() for each in results}
        return "They agree" if len(verdicts) == 1 else "They disagree"
    leans = [units_of(each).place(each.rating) - 0.5 for each in results]
    sides = {(lean > _MIXED) - (lean < -_MIXED) for lean in leans}
    if len(sides) == 1 or max(leans) - min(leans) < _MIXED:
        return "They agree"
    return "They disagree" if {-1, 1} <= sides else "They partly agree"


def _parting(results: Sequence[ExplanationData], phrase: Difference) -> str:
    """Of the two models that stand furthest apart, the one that counts it for more comes first."""
    ranked = sorted(zip(phrase.values, results, strict=True), key=lambda pair: pair[0])
    (big, first), (small, second) = sorted([ranked[0], ranked[-1]], key=lambda pair: -abs(pair[0]))
    kinds = "a complaint", "praise"
    if not first.label_values:
        label = wording.rated_label(first)
        kinds = f"a sign against {label}", f"a sign of {label}"
    if phrase.start >= second.reach:
        other = "did not read it"
    elif abs(small) < _SLIGHT:
        other = "hardly counts it"
    else:
        other = f"as {kinds[small > 0]}" if big * small < 0 else "does too, but less"
    quote = wording.quoted(wording.phrase(first, phrase), 60)
    return (
        f"They part most on {quote}: {first.checkpoint} counts it as {kinds[big > 0]}, "
        f"and {second.checkpoint} {other}."
    )
