"""The methods that rank a text's words, and what they give."""

from dataclasses import dataclass
from typing import Any, NamedTuple

ATTENTION, LEAVE_ONE_OUT, RANDOM = "attention", "leave-one-out", "random"
GIVEN = "given"  # the method of another model's attributions, from `from_weights`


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
        "It has no sign, and often is not the reason.",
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
        "What a word adds, averaged over random orders.",
        "It is an estimate, from broken sentences.",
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
    units: str | None = None  # of given attributions; han's own are probabilities

    def to_dict(self) -> dict[str, Any]:
        return {name: _plain(value) for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class DeletionCurves:
    """P(label) as more and more of each ranking's top words are removed."""

    label: str
    removed: tuple[int, ...]  # how many words, from 0 upwards
    probabilities: dict[str, tuple[float, ...]]  # by method, and for "random"

    def to_dict(self) -> dict[str, Any]:
        return dict(_plain(vars(self)))


GIVEN = "given"  # the method of another model's attributions, from `from_weights`


@dataclass(frozen=True)
class Flip:
    """Words whose removal changes the verdict. Fewer may do."""

    without: tuple[tuple[int, int], ...]  # the spans that were struck already, and then `spans`
    label: str  # the verdict without them
    probability: float
    spans: tuple[tuple[int, int], ...]  # the words that were found, in the text's order


def _plain(value: Any) -> Any:
    """With lists for tuples, as JSON gives it back."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
