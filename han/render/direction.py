"""Which way text reads, by Unicode's bidirectional algorithm. An odd level reads leftward."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

import regex

_LEFTWARD = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}]")
_STARTS_LEFTWARD = regex.compile(r"\P{bc=L}*?[\p{bc=R}\p{bc=AL}]")


def reads_leftward(text: str) -> bool:
    """By its first letter, as `dir="auto"` decides in a browser."""
    return bool(_STARTS_LEFTWARD.match(text))


def levels(parts: Sequence[str], leftward: bool) -> list[int]:
    """The level of each part of one paragraph: the lowest among its characters."""
    text = "".join(parts)
    if not (leftward or _LEFTWARD.search(text)):
        return [0] * len(parts)
    from fpdf.bidi import BidiParagraph  # a slow import, which few texts need
    from fpdf.enums import TextDirection

    paragraph = BidiParagraph(text, TextDirection.RTL if leftward else TextDirection.LTR)
    found = {each.character_index: each.embedding_level for each in paragraph.get_all()[0]}
    return [
        min((found[at] for at in range(start, end) if at in found), default=int(leftward))
        for start, end in pairwise(accumulate(map(len, parts), initial=0))
    ]


def left_to_right(levels: Sequence[int]) -> list[int]:
    """The indices of a line's parts, in the order in which they stand."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, lambda at: levels[at] >= level)  # noqa: B023 (used at once)
        order = [at for turned, group in groups for at in list(group)[:: -1 if turned else 1]]
    return order
