"""The table of methods, from which the page, the command and the legends learn of each.

Nothing here imports torch until it computes.
"""

from han.display import one_line
from han.explain.methods import gradients, leave_one_out, shapley
from han.explain.methods.method import Method
from han.explain.records import ATTENTION, LEAVE_ONE_OUT

METHODS = {
    ATTENTION: Method(
        "Attention", "Where the network looked.", "It has no sign, and often is not the reason."
    ),
    LEAVE_ONE_OUT: leave_one_out.METHOD,
    "gradients": gradients.METHOD,
    "shapley": shapley.METHOD,
}


def described(name: str) -> Method:
    """A figure can also show values that a caller computed, under any name."""
    return METHODS.get(name) or Method(one_line(name).capitalize(), "Computed outside han.", "")
