"""One text under several checkpoints, and how far two rankings of its words agree."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

import numpy as np

from han.analysis.metrics import rank_correlation
from han.analysis.table import Floats, WordTable
from han.errors import HanError
from han.explanation import Explanation
from han.exportable import Exportable

FORMAT_VERSION = 1
MOST_CHECKPOINTS = 4
TOP = 5


@dataclass(frozen=True)
class Agreement:
    """Between two rankings of the same words."""

    first: str
    second: str
    rank_correlation: float | None  # Spearman's; None where a side is flat or has no attention
    top: int  # how many of each side's top words were compared
    shared: tuple[str, ...]  # those that both have
    first_favours: str | None  # the word where the first side leads by most
    second_favours: str | None


@dataclass(frozen=True)
class Comparison(Exportable):
    explanations: tuple[Explanation, ...]

    @property
    def text(self) -> str:
        return self.explanations[0].text

    @property
    def agreements(self) -> tuple[Agreement, ...]:
        """One for each pair of checkpoints."""
        tables = map(WordTable, self.explanations)
        return tuple(attention_agreement(*pair) for pair in combinations(tables, 2))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "explanations": [result.to_dict() for result in self.explanations],
            "agreements": [asdict(each) | {"shared": [*each.shared]} for each in self.agreements],
        }

    @staticmethod
    def from_dict(data: dict[str, Any] | list[dict[str, Any]]) -> "Comparison":
        """Reads `to_dict()`, or the list of explanations that a JSON export holds."""
        try:
            if isinstance(data, dict) and data["format_version"] > FORMAT_VERSION:
                raise HanError("This comparison has a newer format than han reads. Upgrade han.")
            columns = data["explanations"] if isinstance(data, dict) else data
            return compare([Explanation.from_dict(column) for column in columns])
        except (KeyError, TypeError) as error:
            raise HanError(f"This is not a comparison from `to_dict()`: {error!r}.") from error

    def _columns(self) -> tuple[Explanation, ...]:
        return self.explanations


def compare(results: Iterable[Explanation]) -> Comparison:
    """Two to four explanations of one text, aligned by character span."""
    columns = tuple(results) if isinstance(results, Iterable) else (results,)
    if not all(isinstance(column, Explanation) for column in columns):
        raise HanError("compare takes a list of explanations, each from model.explain(text).")
    if not 2 <= len(columns) <= MOST_CHECKPOINTS:
        raise HanError(f"Compare two to four checkpoints, not {len(columns)}.")
    if len({column.text for column in columns}) > 1:
        raise HanError("These explanations are of different texts. Explain one text with each.")
    return Comparison(columns)


def attention_agreement(first: WordTable, second: WordTable) -> Agreement:
    names = first.result.checkpoint, second.result.checkpoint
    if not (first.result.has_attention and second.result.has_attention):
        return Agreement(*names, None, 0, (), None, None)
    return _agreement(names, first, first.shares, second.shares_over(first))


def effect_agreement(table: WordTable) -> Agreement:
    """Attention has no sign, so it is set against the size of each word's effect."""
    sizes = np.abs(table.effects[1])
    return _agreement(("attention", "effect"), table, table.shares, sizes / max(sizes.sum(), 1e-12))


def _agreement(names: tuple[str, str], table: WordTable, a: Floats, b: Floats) -> Agreement:
    words = np.flatnonzero(table.kept)
    a, b = a[words], b[words]
    top = min(TOP, len(words) // 2)
    tops = [np.argsort(-side, kind="stable")[:top].tolist() for side in (a, b)]
    shared = tuple(table.text(words[index]) for index in tops[0] if index in tops[1])

    def favourite(lead: Floats) -> str | None:
        return table.text(words[lead.argmax()]) if lead.max(initial=0) > 1e-6 else None

    return Agreement(
        *names, rank_correlation(a, b), top, shared, favourite(a - b), favourite(b - a)
    )
