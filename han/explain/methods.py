"""The methods that rank a text's words."""

from typing import NamedTuple

from han.explain.records import ATTENTION, LEAVE_ONE_OUT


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
