"""Where sentences end: at line breaks, and at the marks that `Stops` accepts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import regex

from han.text.stops import FirstStops
from han.text.words import EMOTICON

HARD_WRAP = 60  # a line this long, with no closing punctuation, goes on in the next

_STOPS = ".!?…。！？؟।"
# A pattern that opens with a plain set of characters is searched for several times faster.
_STOP = re.compile(f"[{_STOPS}][{_STOPS}]*")
_NEWLINE = r"[\r\n\x85\u2028\u2029](?:(?<=\r)\n)?"
_LINE_END = re.compile(rf"{_NEWLINE}(?:[^\S\r\n\x85\u2028\u2029]*+({_NEWLINE}))?")
_LIST_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•])\s")
_FACE = regex.compile(rf"{EMOTICON}|\p{{Extended_Pictographic}}")


def sentence_ends(text: str, stops: FirstStops) -> list[int]:
    """For each sentence, the index of the word after its last."""
    words, edges, ends = stops.words, stops.edges, stops.ends
    lines = set(_line_ends(text, stops))
    ends |= lines | {len(words)}
    done = 0  # words before this one are settled
    for stop in _STOP.finditer(text):
        mark = (bisect_right(edges, stop.start()) - 1) // 2
        if mark < done or words[mark][0] not in _STOPS:  # inside "3.5" or an address
            continue
        if stops.is_plain(mark):
            ends.add(done := mark + 1)
            continue
        done = _past_tail(stops, mark, lines)
        if done not in ends and mark and stops.ends_sentence(mark, done):
            ends.add(done)
    return sorted(ends)


def _line_ends(text: str, stops: FirstStops) -> Iterator[int]:
    words, edges, line_start = stops.words, stops.edges, 0
    for gap in _LINE_END.finditer(text):
        following = bisect_left(edges, gap.start() + 1) // 2
        line, line_start = text[line_start : gap.start()].strip(), gap.end()
        if not 0 < following < len(words):
            continue
        wrapped = (
            gap[1] is None
            and len(line) >= HARD_WRAP
            and line.rstrip("".join(stops.CLOSERS))[-1:] not in _STOPS + ":"
            and not _FACE.match(words[following - 1])
            and not _LIST_ITEM.match(text, edges[2 * following])
        )
        if not wrapped:
            yield following


def _past_tail(stops: FirstStops, mark: int, lines: set[int]) -> int:
    """Step over what still belongs to a sentence after its stop: more stops, quotes, faces."""
    words, at = stops.words, mark + 1
    while at < len(words) and not words[at][0].isalnum() and at not in lines:
        if not (stops.closes(at) or words[at][0] in _STOPS or _FACE.match(words[at])):
            break
        at += 1
    return at
