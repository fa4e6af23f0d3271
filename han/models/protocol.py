"""What a model must have, and what more it may have.

Shapes: V variants of a text, T words, C labels.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from han.models.arrays import Attribution, Floats, Integers, Mask

if TYPE_CHECKING:
    from han.models.passage import Passage

ReadVariants = Callable[[Mask], Iterator[Floats]]  # (V, T) -> (V, C), a few rows at a time


class Model(Protocol):
    name: str
    labels: tuple[str, ...]
    fingerprint: str  # the key of every cache

    def predict_proba(self, texts: Sequence[str]) -> Floats:
        """(texts, C)"""


class Reading(NamedTuple):
    """A verdict, with a weight for each word and each sentence that was read."""

    probabilities: Floats
    attention: Attribution | None = None  # p_s, and p_w, which sums to 1 in a sentence
    ids: Integers | None = None  # embedding rows, of struck words too
    readable: bool = True
    read_as: Mapping[int, str] = {}


@runtime_checkable
class Reads(Protocol):
    def readings(self, passages: Sequence["Passage"]) -> list[Reading]:
        """Verdicts that come with attention, or with what else only the model knows."""


@runtime_checkable
class Windowed(Protocol):
    def window(self, text: str) -> int | None:
        """The character at which it stops reading, in a text that is too long for it."""


@runtime_checkable
class Varies(Protocol):
    def variants(self, passage: "Passage") -> ReadVariants:
        """A quick way to read one text many times, each time without some of its words."""


class Embedded(NamedTuple):
    vectors: Floats  # (tokens, width)
    words: Integers  # (tokens,) the word of each
    # Vectors (V, tokens, width) -> logits (V, C), and from their gradients to the vectors'.
    forward: Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]
    at_once: int  # how many variants are a moment's work


@runtime_checkable
class Differentiable(Protocol):
    def embed(self, passage: "Passage") -> Embedded: ...
