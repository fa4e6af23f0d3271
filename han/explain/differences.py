"""Several models' breakdowns of one text, phrase by phrase."""

import re
from collections.abc import Sequence

from msgspec import Struct

from han.explain.explanation_data import ExplanationData
from han.explain.units import units_of


class Difference(Struct, frozen=True):
    start: int
    end: int
    text: str
    values: tuple[float, ...]  # what it adds to each model's rating, which is scaled from 0 to 1

    @property
    def gap(self) -> float:
        return max(self.values) - min(self.values)


def aligned_phrases(results: Sequence[ExplanationData]) -> list[Difference]:
    """In the text's order. Where models cut the text differently, phrases that overlap are joined,
    so that each model's values still add up."""
    phrases = sorted(
        (phrase.start, phrase.end, at, units_of(result).scaled(phrase.value))
        for at, result in enumerate(results)
        for phrase in (result.breakdown.phrases if result.breakdown else ())
    )
    groups: list[tuple[list[int], list[float]]] = []  # a span, and each model's value
    text = results[0].text
    for start, end, at, value in phrases:
        if not groups or not _overlap(text, start, end, groups[-1][0][1]):
            groups.append(([start, end], [0.0] * len(results)))
        span, values = groups[-1]
        span[1] = max(span[1], end)
        values[at] += value
    return [Difference(start, end, text[start:end], (*values,)) for (start, end), values in groups]


def _overlap(text: str, start: int, end: int, reach: int) -> bool:
    """To share only a quotation mark or a dash is not enough, or whole sentences would join."""
    return end <= reach or bool(re.search(r"\w", text[start:reach]))
