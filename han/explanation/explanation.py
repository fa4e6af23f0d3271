"""What one model read in a text."""

from collections.abc import Mapping
from typing import Any, Self

from han.explanation import storage, weights
from han.explanation.exports import Exportable
from han.explanation.records import ExplanationData


class Explanation(ExplanationData, Exportable):
    @property
    def columns(self) -> tuple[Self]:
        return (self,)

    def to_dict(self) -> dict[str, Any]:
        return storage.to_dict(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        return storage.from_dict(cls, data)

    @classmethod
    def from_weights(
        cls,
        words: Any,
        word_weights: Any,
        sentence_weights: Any,
        probabilities: Mapping[Any, Any],
        *,
        name: str = "model",
    ) -> Self:
        """Any model's attention, from lists, arrays or tensors. Its tokens are kept as they are.

        `words` and `word_weights` have a row for each sentence. Padding must have no weight.
        """
        return weights.from_weights(cls, words, word_weights, sentence_weights, probabilities, name)

    def __repr__(self) -> str:
        text, probabilities, checkpoint = self.text, self.probabilities, self.checkpoint
        return f"Explanation({text=}, {probabilities=}, {checkpoint=})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.text, self.checkpoint_hash))
