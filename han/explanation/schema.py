"""The JSON of an explanation, as types that msgspec checks. Other keys are skipped."""

from typing import Annotated, Any

from msgspec import Meta, Struct, convert

Share = Annotated[float, Meta(ge=0, le=1.001)]
Effect = Annotated[float, Meta(ge=-1.001, le=1.001)]


class Word(Struct):
    start: int
    end: int
    weight: Share
    id: int
    read_as: str | None = None


Words = Annotated[list[Word], Meta(min_length=1)]


class Sentence(Struct):
    start: int
    end: int
    weight: Share
    words: Words


class Checkpoint(Struct):
    name: str
    hash: str


class Effects(Struct):
    label: str
    sentences: tuple[Effect, ...]
    words: tuple[tuple[Effect, ...], ...]


class Explanation(Struct):
    checkpoint: Checkpoint
    text: str
    labels: Annotated[list[str], Meta(min_length=1)]
    label_names: dict[str, str]
    probabilities: dict[str, Share]
    has_attention: bool
    sentences: list[Sentence]
    struck: tuple[Words, ...] = ()  # a row for each sentence that has struck words
    readable: bool = True
    edited: bool = False
    before: dict[str, Share] | None = None
    effects: Effects | None = None


def checked(data: Any) -> Explanation:
    """Raises a ValueError that says where the data goes wrong."""
    return convert(data, Explanation, strict=False)
