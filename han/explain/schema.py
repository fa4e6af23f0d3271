"""The JSON of an explanation, as types that msgspec checks. Other keys are skipped."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Share = Annotated[float, Meta(ge=0, le=1.001)]
Effect = Annotated[float, Meta(ge=-1e300, le=1e300)]  # any finite number
Count = Annotated[int, Meta(ge=0)]
Ranking = Literal["attention", "leave-one-out", "gradients", "shapley", "random"]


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
    method: Literal["leave-one-out", "gradients", "shapley", "given"] = "leave-one-out"
    samples: int | None = None
    seed: int | None = None
    sentence_errors: tuple[Share, ...] | None = None
    word_errors: tuple[tuple[Share, ...], ...] | None = None
    units: str | None = None


class Curves(Struct):
    label: str
    removed: Annotated[tuple[Count, ...], Meta(min_length=1)]
    probabilities: Annotated[dict[Ranking, tuple[Share, ...]], Meta(min_length=1)]


class LeftOut(Struct):
    tokens: tuple[str, ...]
    share: Share


class Figure(Struct):
    """The options that an export was saved with."""

    shading: str | None = None
    scale: str | None = None
    width: int | float | None = None
    sentences: tuple[Count, Count] | None = None
    true_label: str | None = None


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
    curves: Curves | None = None
    has_sentence_weights: bool = True
    multi_label: bool = False
    left_out: LeftOut | None = None
