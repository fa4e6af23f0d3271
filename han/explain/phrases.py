"""Cutting sentences into the phrases of a breakdown: each says one thing, and keeps its "not"."""

import tomllib
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from han import locations
from han.text import Split
from han.text.unspaced import is_unspaced

_FILE = tomllib.loads(locations.asset("phrases.toml"))
_LISTS = {name: frozenset(words.split()) for name, words in _FILE.items()}
_STOPS, _PAUSES, _JOINERS = _LISTS["stops"], _LISTS["pauses"], _LISTS["joiners"]
_TURNS, _HANGING = _LISTS["turns"], _LISTS["hanging"]
_FRAGMENT = 4  # the most words in the likes of "really great tacos"
_LONG = (15, 22, 40)  # tokens, past which a phrase is cut at each kind of weak word, or anywhere
_REACH = 10  # tokens, of a denial

Words = Sequence[str]


def phrase_starts(split: Split) -> list[int]:
    """The index of each phrase's first word."""
    words = [word.lower().replace("’", "'") for word in split.words]
    touch, starts = np.equal(split.edges[1:-1:2], split.edges[2::2]), []
    for at in np.flatnonzero(~touch):  # in Chinese, a space does the work of a comma
        words[at] += "，" * (is_unspaced(words[at]) and is_unspaced(words[at + 1]))
    for first, last in pairwise([0, *split.ends]):
        cuts = [first + at for at in _clauses(words[first:last])]
        for start, end in pairwise([*cuts, last]):
            starts += [start + at for at in _shortened(words[start:end])]
    return starts


def _clauses(words: Words) -> Iterator[int]:
    def may_start(at: int) -> bool:
        after_mark = words[at - 1][-1] in _STOPS or words[at - 1] in _PAUSES
        return _says(words[at]) and (after_mark or words[at] in _JOINERS or _turns(words, at))

    yield (start := 0)
    for at, end in pairwise([*filter(may_start, range(1, len(words))), len(words)]):
        before = words[max(start, at - _LONG[-1]) : at]
        if _turns(words, at) or words[at - 1][-1] in _STOPS:
            apart = _count(before) > 1 and _count(words[at : at + 6]) > 1
        else:
            in_clause = _is_clause(words[max(0, at - _LONG[-1]) : at])
            apart = _stand_apart(before, words[at:end], in_clause)
        if apart and not _hangs(before):
            yield (start := at)


def _turns(words: Words, at: int) -> bool:
    pair = "".join(words[at : at + 2])  # Chinese words come a character at a time
    turn = words[at] in _TURNS or (is_unspaced(pair) and not _TURNS.isdisjoint([pair, pair[0]]))
    trails = words[at] != "but" and words[at - 1].isascii() and words[at - 1].isalpha()
    trails &= "".join(words[at + 1 : at + 2]) in (",", ".")  # "I liked it though, and ..."
    return turn and not trails and words[at - 1] not in _LISTS["no_turn_after"]


def _stand_apart(before: Words, after: Words, in_clause: bool) -> bool:
    """At a pause or a joiner. `in_clause` is whether the sentence has had a clause so far."""
    joined, paused = after[0] in _JOINERS, before[-1] in _PAUSES
    left, right = _count(before), _count(after) - joined
    if min(left, right) < 2 or before[-1] in _HANGING:
        return False
    if _is_clause(after):  # but not "the food and the service were", or "for the price, it is"
        return _is_clause(before) or (paused and left > _FRAGMENT)
    if any(map(_denies, before[-_REACH:])) or "".join(before[-3::2]) in ("a,", "an,"):
        return False  # "not fresh, hot or tasty"; "a rich, gingery broth"
    if not in_clause:  # "great tacos and friendly staff"
        return paused or (after[0] == "and" and max(left, right) <= _FRAGMENT)
    return paused and min(left, right) > 2


def _shortened(words: Words) -> list[int]:
    for longest, weak in zip(_LONG, [_LISTS["weak"], _LISTS["weaker"], None], strict=True):
        places = [
            at + (words[at] == ",")
            for at in (range(4, len(words) - 5) if len(words) > longest else ())
            if weak is None or (words[at] in weak and words[at - 1] not in _HANGING)
            if len(words) > 2 * _LONG[-1] or not any(map(_denies, words[max(0, at - _REACH) : at]))
        ]
        if places:
            cut = min(places, key=lambda at: abs(2 * at - len(words)))
            return _shortened(words[:cut]) + [cut + at for at in _shortened(words[cut:])]
    return [0]


def _hangs(words: Words) -> bool:
    """Whether it ends in a "not" that has yet to deny anything: "I would not, however, ..."."""
    said = [word for word in words if _says(word) and word not in _TURNS]
    return not said or said[-1] in ("not", "never") or said[-1].endswith("n't")


def _is_clause(words: Words) -> bool:
    return any(word in _LISTS["clause_marks"] or word.endswith("ed") for word in words)


def _denies(word: str) -> bool:
    return word in _LISTS["denials"] or word.endswith("n't")


def _says(word: str) -> bool:
    return word[0].isalnum()


def _count(words: Words) -> int:
    return sum(len(word) if is_unspaced(word) else _says(word) for word in words)
