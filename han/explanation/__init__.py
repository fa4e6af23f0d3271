"""What one checkpoint or several read in a text, ready to be stored and drawn."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, Self

from han.errors import HanError
from han.explanation import storage
from han.explanation.agreement import Agreement, attention_agreement
from han.explanation.exports import Exportable
from han.explanation.records import Record

MOST_CHECKPOINTS = 4


class Explanation(Record, Exportable):
    @property
    def _columns(self) -> tuple[Self]:
        return (self,)

    def to_dict(self) -> dict[str, Any]:
        return storage.to_dict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return storage.from_dict(cls, data)

    def __repr__(self) -> str:
        text, probabilities, checkpoint = self.text, self.probabilities, self.checkpoint
        return f"Explanation({text=}, {probabilities=}, {checkpoint=})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.text, self.checkpoint_hash))


@dataclass(frozen=True)
class Comparison(Exportable):
    explanations: tuple[Explanation, ...]

    @property
    def _columns(self) -> tuple[Explanation, ...]:
        return self.explanations

    @property
    def text(self) -> str:
        return self.explanations[0].text

    @property
    def agreements(self) -> tuple[Agreement, ...]:
        """One for each pair of checkpoints."""
        return tuple(attention_agreement(*pair) for pair in combinations(self.explanations, 2))

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": storage.FORMAT_VERSION,
            "explanations": [result.to_dict() for result in self.explanations],
            "agreements": [asdict(each) | {"shared": [*each.shared]} for each in self.agreements],
        }

    @staticmethod
    def from_dict(data: dict[str, Any] | list[dict[str, Any]]) -> "Comparison":
        """Reads `to_dict()`, or the list of explanations that a JSON export holds."""
        try:
            if isinstance(data, dict):
                storage.check_version(data, "comparison")
            columns = data["explanations"] if isinstance(data, dict) else data
            return compare([Explanation.from_dict(column) for column in columns])
        except (KeyError, TypeError) as error:
            raise HanError(f"This is not a comparison from `to_dict()`: {error!r}.") from error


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
