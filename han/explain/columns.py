"""What each column of a figure shows: a model's attention, or signed effects."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from han.errors import HanError
from han.explain.explanation_data import ExplanationData
from han.explain.records import ATTENTION, GIVEN, Floats


class Column(NamedTuple):
    result: ExplanationData
    name: str  # of its checkpoint, or of its method where methods stand side by side
    signed: bool  # whether it shows effects

    @property
    def values(self) -> Floats:
        """One for each word."""
        return self.result.flat_effects[1] if self.signed else self.result.shades

    @property
    def ranks_words(self) -> bool:
        has_values = self.result.effects is not None if self.signed else self.result.has_attention
        return has_values and self.result.has_verdict


def by_method(results: Sequence[ExplanationData]) -> bool:
    """Whether these are one reading of a text, explained by several methods."""
    first = results[0]
    return (
        bool(first.checkpoint_hash)
        and len({(each.checkpoint_hash, each.struck) for each in results}) == 1
        and not any(each.edited for each in results)
        and len({each.method for each in results}) > 1
        and len({each.effects.label for each in results if each.effects}) <= 1
    )


def columns_of(results: Sequence[ExplanationData], shading: str = "paper") -> list[Column]:
    if by_method(results):
        return [Column(each, each.method, each.method != ATTENTION) for each in results]
    if shading == "effect" and any(each.method == ATTENTION for each in results):
        raise HanError(
            'The "effect" shading needs effects: result.with_effects(model.effects(text)).'
        )
    return [
        Column(each, each.checkpoint, shading == "effect" or each.method == GIVEN)
        for each in results
    ]


def named_apart(results: Sequence[ExplanationData]) -> Sequence[ExplanationData]:
    """Checkpoints of the same name get numbers."""
    if by_method(results):
        return results
    names = [result.checkpoint for result in results]
    return [
        replace(result, checkpoint=f"{name} ({at + 1})") if names.count(name) > 1 else result
        for at, (name, result) in enumerate(zip(names, results, strict=True))
    ]
