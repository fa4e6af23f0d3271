"""Where sentences end: our rules for marks and line breaks, and Punkt for full stops."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import regex

from han.text.punkt import TITLES, Punkt
from han.text.words import EMOTICON

HARD_WRAP = 60  # a line this long, with no closing punctuation, goes on in the next

_STOPS = ".!?…。！？؟।"
_CLOSERS = frozenset("\"'”’)]»」』）")
_STOP = re.compile(f"[{_STOPS}]+")
_NEWLINE = r"(?:\r\n?|[\n\x85\u2028\u2029])"
_LINE_END = re.compile(rf"{_NEWLINE}(?:[^\S\r\n\x85\u2028\u2029]*+({_NEWLINE}))?")
_LIST_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•])\s")
_FACE = regex.compile(rf"{EMOTICON}|\p{{Extended_Pictographic}}")


def sentence_ends(text: str, words: list[str], edges: list[int], punkt: Punkt) -> list[int]:
    """For each sentence, the index of the word after its last."""
    if not words:
        return []
    lines = set(_line_ends(text, words, edges))
    ends = lines | {len(words)}
    done = 0  # words before this one are settled
    for stop in _STOP.finditer(text):
        edge = bisect_right(edges, stop.start()) - 1
        mark = edge // 2
        if mark < done or words[mark][0] not in _STOPS:  # inside "3.5" or an address
            continue
        done = _past_tail(words, edges, mark, lines)
        if done not in ends and mark and _ends_sentence(words, mark, done, ends, punkt):
            ends.add(done)
    return sorted(ends)


def _line_ends(text: str, words: list[str], edges: list[int]) -> Iterator[int]:
    line_start = 0
    for gap in _LINE_END.finditer(text):
        following = bisect_left(edges, gap.start() + 1) // 2
        line, line_start = text[line_start : gap.start()].strip(), gap.end()
        if not 0 < following < len(words):
            continue
        wrapped = (
            gap[1] is None
            and len(line) >= HARD_WRAP
            and line.rstrip("".join(_CLOSERS))[-1:] not in _STOPS + ":"
            and not _FACE.match(words[following - 1])
            and not _LIST_ITEM.match(text, edges[2 * following])
        )
        if not wrapped:
            yield following


def _past_tail(words: list[str], edges: list[int], mark: int, lines: set[int]) -> int:
    """Step over what still belongs to a sentence after its stop: more stops, quotes, faces."""
    at = mark + 1
    while at < len(words) and not words[at][0].isalnum() and at not in lines:
        word = words[at]
        closes = word in _CLOSERS and edges[2 * at - 1] == edges[2 * at]
        if not (closes or word[0] in _STOPS or _FACE.match(word)):
            break
        at += 1
    return at


def _ends_sentence(words: list[str], mark: int, at: int, ends: set[int], punkt: Punkt) -> bool:
    before, stop, after = words[mark - 1], words[mark], words[at]
    if after in (",", ";", ":") or mark in ends:
        return False
    if stop != ".":
        trails_off = stop[0] in ".…"
        quoted = words[at - 1] in _CLOSERS  # "Wow!" she said
        return not ((trails_off or quoted) and after[0].islower())
    if before.isdigit():
        numbers_an_item = mark == 1 or mark - 1 in ends or words[mark - 2] == ":"
        return not (len(before) <= 2 and numbers_an_item)
    lowered = before.lower()
    if lowered in TITLES or (lowered == "no" and after.isdigit()):
        return False
    return punkt.ends_sentence(before, after)
