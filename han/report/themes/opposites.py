"""Which end of a scale a clause speaks of: "runs large" and "not big enough" are opposite ends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from han.report.themes.grammar import DENIALS, SCALES, SMALL, listed, words

_DEGREES, _LINKS, _POINTERS, _WISHES = map(listed, ("degrees", "links", "pointers", "wishes"))
_ABSTRACTIONS = listed("abstractions")
ENDS = {
    word: (scale, sign)
    for scale, ends in enumerate(SCALES)
    for sign, end in zip((1, -1), ends, strict=True)
    for word in end.split()
}
_COMPARATIVES = {
    form: end
    for word, end in ENDS.items()
    for form in (word.removesuffix("e") + "er", word + word[-1] + "er", word[:-1] + "ier")
}


def scale_ends(texts: Sequence[str]) -> NDArray[np.int8]:
    """(texts, scales): 1 or -1 where a text says that something is at an end of the scale."""
    ends = np.zeros((len(texts), len(SCALES)), np.int8)
    for row, clause in enumerate(map(words, texts)):
        for at, word in enumerate(clause):
            if word in ("high", "low") and not _ABSTRACTIONS.isdisjoint(clause):
                continue
            if end := ENDS.get(word) or _COMPARATIVES.get(word):
                scale, sign = end
                ends[row, scale] += sign * _direction(clause[:at], word, clause[at + 1 :])
    return np.sign(ends)


def _direction(before: list[str], quality: str, after: list[str]) -> int:
    """1 if the quality is said to be there, -1 if it is said to be missing, and 0 if neither."""
    degrees = list[str]()
    while before and _is_degree(before, degrees):
        degrees.append(before.pop())
    previous, following = before[-1] if before else "", after[0] if after else ""
    carries = previous == "or" or "think" in before  # "not loose or tight"
    denied = not DENIALS.isdisjoint(before if carries else before[-3:])
    if following == "enough":
        return -denied
    if denied:
        return 0
    if quality in _COMPARATIVES:
        return 1 if following == "than" else -(not _WISHES.isdisjoint(before))
    if "too" in degrees or following == "side":  # "on the small side"
        return 1
    of_a_thing = following and following not in SMALL  # "high quality", "hard to find"
    if following in ("to", "as", "of") or (of_a_thing and not degrees):
        return 0
    if previous in _POINTERS or (previous == "and" and not _POINTERS.isdisjoint(before[-3:])):
        return 0
    return int(bool(degrees) or previous in _LINKS or not before)


def _is_degree(before: list[str], degrees: list[str]) -> bool:
    """Whether the last of `before` belongs with the words of degree that follow it."""
    if before[-1] == "a":
        return degrees[-1:] in (["bit"], ["little"], ["tad"], ["lot"])
    if before[-1] == "of":
        return before[-2:-1] in (["kind"], ["sort"])
    return before[-1] in _DEGREES or before[-1].endswith("ly")
