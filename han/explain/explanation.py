"""What one model read in a text."""

from typing import Any, ClassVar, Self

from han.explain import storage
from han.explain.explanation_data import ExplanationData
from han.explain.exports import Exportable
from han.explain.from_weights import from_weights


class Explanation(ExplanationData, Exportable, frozen=True):
    @property
    def columns(self) -> tuple[Self]:
        return (self,)

    def to_dict(self) -> dict[str, Any]:
        return storage.to_dict(self)

    from_dict: ClassVar["classmethod[Any, ..., Explanation]"] = classmethod(storage.from_dict)
    from_weights: ClassVar["classmethod[Any, ..., Explanation]"] = classmethod(from_weights)

    def __repr__(self) -> str:
        text, probabilities, checkpoint = self.text, self.probabilities, self.checkpoint
        return f"Explanation({text=}, {probabilities=}, {checkpoint=})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Explanation) and self.to_dict() == other.to_dict()

    def __ne__(self, other: object) -> bool:  # a struct has its own, which goes by identity here
        return not self == other

    def __hash__(self) -> int:
        return hash((self.text, self.checkpoint_hash))
