"""Which way text reads, by Unicode's bidirectional algorithm. An odd level reads leftward."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

import bidi


def reads_leftward(text: str) -> bool:
    """By its first letter, as `dir="auto"` decides in a browser."""
    return not text.isascii() and bool(bidi.get_base_level(text))


def levels(parts: Sequence[str], leftward: bool) -> list[int]:
    """The level of each part of one paragraph: the lowest among its characters."""
    text = "".join(parts)
    if text.isascii() and not leftward:
        return [0] * len(parts)
    # The library gives levels in its report alone, one for each byte of UTF-8.
    report = str(bidi.get_display(text, base_dir="R" if leftward else "L", debug=True))
    table = report[report.rindex("levels:") :]
    found = [int(level) for level in re.findall(r"Level\(\s*(\d+)", table)]
    ends = list(accumulate(len(part.encode()) for part in parts))
    return [
        min(found[start:end], default=int(leftward))
        for start, end in zip([0, *ends], ends, strict=False)
    ]


def left_to_right(levels: Sequence[int]) -> list[int]:
    """The indices of a line's parts, in the order in which they stand."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, lambda at: levels[at] >= level)  # noqa: B023 (used at once)
        order = [at for turned, group in groups for at in list(group)[:: -1 if turned else 1]]
    return order
