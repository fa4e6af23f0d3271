"""Several explanations of one text, side by side."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from han.errors import HanError
from han.explain import storage
from han.explain.agreement import Agreement, agreement
from han.explain.columns import columns_of, default_shading
from han.explain.differences import Difference, aligned_phrases
from han.explain.explanation import Explanation
from han.explain.exports import Exportable
from han.explain.options import Options

MOST_CHECKPOINTS = 4


@dataclass(frozen=True)
class Comparison(Exportable):
    explanations: tuple[Explanation, ...]
    options: Options = field(default_factory=Options, compare=False, repr=False)

    @property
    def columns(self) -> tuple[Explanation, ...]:
        return self.explanations

    @property
    def text(self) -> str:
        return self.explanations[0].text

    @property
    def agreements(self) -> tuple[Agreement, ...]:
        """Between the heatmaps that its figures draw: one for each pair of columns."""
        shading = self.options.get("shading", default_shading(self.columns))
        columns = columns_of(self.columns, shading)
        return tuple(agreement(*pair) for pair in combinations(columns, 2))

    @property
    def differences(self) -> tuple[Difference, ...]:
        """What each phrase adds to each model's rating, scaled 0 to 1. The widest gap first."""
        if not all(each.breakdown for each in self.columns):
            raise HanError(
                "Differences need each model's breakdown: "
                "model.explain(text).with_breakdown(model.breakdown(text))."
            )
        return tuple(sorted(aligned_phrases(self.columns), key=lambda each: -each.gap))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": storage.VERSION,
            "explanations": [result.to_dict() for result in self.explanations],
            "agreements": storage.plain(self.agreements),
        }

    @staticmethod
    def from_dict(data: dict[str, Any] | list[dict[str, Any]]) -> "Comparison":
        """Reads `to_dict()`, or the list of explanations that a JSON export holds."""
        try:
            if isinstance(data, dict):
                storage.check_version(data, "comparison")
            columns = data["explanations"] if isinstance(data, dict) else data
            return compare([Explanation.from_dict(column) for column in columns])
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise HanError(f"This is not a comparison from `to_dict()`: {error!r}.") from error


def compare(results: Iterable[Explanation]) -> Comparison:
    """Two to four explanations of one text, or of the same words, aligned by character span.

    Copies of one explanation that carry the effects of different methods compare those methods.
    """
    columns = tuple(results) if isinstance(results, Iterable) else (results,)
    if not all(isinstance(column, Explanation) for column in columns):
        raise HanError("compare takes a list of explanations, each from model.explain(text).")
    if not 2 <= len(columns) <= MOST_CHECKPOINTS:
        raise HanError(f"Compare two to four checkpoints or methods, not {len(columns)}.")
    typed = [column for column in columns if column.checkpoint_hash] or list(columns)
    return Comparison(tuple(_on_text_of(typed, column) for column in columns))


def _on_text_of(typed: list[Explanation], column: Explanation) -> Explanation:
    """`from_weights` makes up the spaces between its words, so it can take another's."""
    if column.text == typed[0].text:
        return column
    for other in () if column.checkpoint_hash else typed:
        if other.text == typed[0].text and other.word_texts == column.word_texts:
            return column.replace(text=other.text, edges=other.edges, skipped=other.skipped)
    raise HanError("These explanations are of different texts. Explain one text with each.")


def from_json(content: str | bytes) -> Explanation | Comparison:
    """Opens a JSON export, or the JSON of `to_dict()`, of an explanation or a comparison."""
    try:
        data = json.loads(content.lstrip("\ufeff") if isinstance(content, str) else content)
    except (ValueError, TypeError, RecursionError) as error:
        raise HanError(f"This is not JSON: {error}.") from error
    if isinstance(data, list) and len(data) == 1:
        data = data[0]
    if isinstance(data, list) or (isinstance(data, dict) and "explanations" in data):
        view: Explanation | Comparison = Comparison.from_dict(data)
    else:
        view = Explanation.from_dict(data)
    saved = (data[0] if isinstance(data, list) else data).get("figure", {})
    options = storage.options_from_dict(saved, len(view.columns[0].sentence_ends))
    if isinstance(view, Comparison):
        return Comparison(view.columns, options)
    return view.replace(options=options)
