"""What one model read in a text."""

from collections.abc import Mapping
from typing import Any, Self

from han.explain import given, storage
from han.explain.exports import Exportable
from han.explain.records import ExplanationData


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
        sentence_weights: Any = None,
        probabilities: Mapping[Any, Any] | None = None,
        *,
        name: str = "model",
        text: str | None = None,
        offsets: Any = None,
        signed: bool | None = None,
        label: object = None,
        units: str | None = None,
        multi_label: bool | None = None,
    ) -> Self:
        """Any model's attention or attributions, from lists, arrays or tensors.

        `words` and `word_weights` have a row for each sentence, or are flat. With `text` and each
        token's `offsets` in it, subwords are joined and special tokens are left out.
        Signed weights stay in their own `units`, and are for `label` (by default, the likeliest).
        """
        found = given.tokens(words, word_weights, sentence_weights, text, offsets)
        if signed is None:
            signed = label is not None or units is not None or found.look_signed
        result = cls(**given.verdict(probabilities, multi_label, name), **found.fields(signed))
        return (
            result.with_effects(found.effects(given.label(result, label), units))
            if signed
            else result
        )

    def __repr__(self) -> str:
        text, probabilities, checkpoint = self.text, self.probabilities, self.checkpoint
        return f"Explanation({text=}, {probabilities=}, {checkpoint=})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.text, self.checkpoint_hash))
