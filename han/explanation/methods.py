"""The methods that rank a text's words, and what they give."""

from dataclasses import dataclass
from typing import Any, NamedTuple

ATTENTION, LEAVE_ONE_OUT, RANDOM = "attention", "leave-one-out", "random"


class Method(NamedTuple):
    title: str
    measures: str
    misleads: str
    samples: int | None = None  # the default, for a method that takes any
    sample: str = ""  # what one is called


METHODS = {
    ATTENTION: Method(
        "Attention",
        "Where the network looked.",
        "It has no direction, and a word can matter without it.",
    ),
    LEAVE_ONE_OUT: Method(
        "Leave-one-out",
        "What is lost without this one word.",
        "It misses evidence that other words repeat.",
    ),
    "gradients": Method(
        "Gradients",
        "What each word adds as all fade in from zero.",
        "Faded words are not real text.",
        50,
        "step",
    ),
    "shapley": Method(
        "Shapley",
        "What a word adds on average, as words arrive in random order.",
        "It reads broken sentences, and is an estimate.",
        32,
        "order",
    ),
}


@dataclass(frozen=True)
class Effects:
    """How much each sentence and word adds to P(label), by one method."""

    label: str
    sentences: tuple[float, ...]
    words: tuple[tuple[float, ...], ...]
    method: str = LEAVE_ONE_OUT
    samples: int | None = None
    seed: int | None = None
    sentence_errors: tuple[float, ...] | None = None  # standard errors, where values are sampled
    word_errors: tuple[tuple[float, ...], ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: _listed(value) for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class DeletionCurves:
    """P(label) as more and more of each ranking's top words are removed."""

    label: str
    removed: tuple[int, ...]  # how many words, from 0 upwards
    probabilities: dict[str, tuple[float, ...]]  # by method, and for "random"


@dataclass(frozen=True)
class Flip:
    """Words whose removal changes the verdict. Fewer may do."""

    without: tuple[tuple[int, int], ...]  # the spans that were struck already, and then `spans`
    label: str  # the verdict without them
    probability: float
    spans: tuple[tuple[int, int], ...]  # the words that were found, in the text's order


def _listed(value: Any) -> Any:
    return list(map(_listed, value)) if isinstance(value, tuple) else value
