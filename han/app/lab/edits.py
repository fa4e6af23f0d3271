"""A visitor's changes to the attention. "Uniform" and "shuffled" are kept as such, and not as
weights, so that they can be asked for before the browser has seen the text's own.
"""

import random
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field


class Shuffled(Struct):
    seed: int


Edit = list[float] | Literal["own", "uniform"] | Shuffled


class Edits(Struct):
    sentences: Edit = "own"
    all_words: Edit = "own"
    words: dict[int, Edit] = field(default_factory=dict)  # by sentence, in place of `all_words`


def weights_of(edit: Edit, own: Sequence[float], sentence: int = -1) -> list[float] | None:
    """None leaves the network's own."""
    if isinstance(edit, Shuffled):
        order = random.Random(f"{edit.seed} {sentence}").sample(range(len(own)), len(own))
        if order == sorted(order):  # chance left it as it was, which would prove nothing
            order = [*order[1:], 0]
        return [own[at] for at in order]
    if isinstance(edit, str):
        return [1.0] * len(own) if edit == "uniform" else None
    return edit
