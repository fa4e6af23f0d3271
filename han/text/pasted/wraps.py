"""Joining the lines of a wrapped paragraph, at any width, and a word split at a line's end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from han.text.edited import Edit
from han.text.pasted.lexicon import is_ordinary, listed
from han.text.pasted.lines import LINE, LONGEST

_BREAK = re.compile(r"(?:\r\n|[\r\n\u2028])[^\r\n\u2028]*")
_ITEM = re.compile(r"(?:\d{1,2}[.)]|[-*•+·–>])\s|[-*•+][A-Za-z]|[A-Za-z]+(?: [a-z]+)?: ")
_SPLIT_WORD = re.compile(r"([^\W\d_]{1,30})([-‐\u00ad])$")
_SLACK = 0.85  # in a font that is not fixed, full lines differ in length


def dangles(line: str) -> bool:
    """Whether a line ends in a word that cannot end a sentence."""
    *before, last = (line.lower() if line.isupper() else line)[-30:].replace("’", "'").split()
    return bool(before) and (last == "I" or last in listed("dangling"))


def wraps(text: str) -> Iterator[Edit]:
    paragraph: list[re.Match[str]] = []
    for line in LINE.finditer(text):
        if paragraph and not _BREAK.fullmatch(text, paragraph[-1].end(), line.start()):
            yield from _join(paragraph)
            paragraph = []
        paragraph.append(line)
    yield from _join(paragraph)


def _join(paragraph: list[re.Match[str]]) -> Iterator[Edit]:
    lines = [line[0].rstrip() for line in paragraph]
    if all(line[-1] in ".!?" for line in lines[:-1]):
        return
    # A line is full if the next word would not have fitted on it.
    width = max((len(line) for line in lines if " " in line), default=LONGEST)
    fills = [
        0 if _ITEM.match(after) else (len(line) + len(after.split(None, 1)[0])) / width
        for line, after in pairwise(lines)
    ]
    wrapped = _is_wrapped(lines, fills)
    for at, (line, after) in enumerate(pairwise(lines)):
        end, next_start = paragraph[at].start() + len(line), paragraph[at + 1].start()
        lower = after[0].islower() and fills[at] > 0
        if (split := _SPLIT_WORD.search(line[-31:])) and (lower or line.isupper()):
            whole = (split[1] + re.split(r"\W", after[:30])[0]).lower()
            if split[2] == "\u00ad" or is_ordinary(whole):
                yield Edit(end - 1, next_start, "")
            elif split[0] != line:
                yield Edit(end, next_start, "")  # "well-known"
        elif (lower and dangles(line)) or (wrapped and fills[at] >= (_SLACK if lower else 1)):
            yield Edit(end, next_start, " ")


def _is_wrapped(lines: list[str], fills: list[float]) -> bool:
    """A list's lines can be of one length too, so some sentence must plainly cross a break."""
    breaks = zip(pairwise(lines), fills, strict=True)
    open_ended = [pair for pair, fill in breaks if fill >= _SLACK and pair[0][-1] not in ".!?:"]
    if any(dangles(line) for line, _ in open_ended):
        return True
    if not any(after[0].islower() or line.isupper() for line, after in open_ended):
        return False
    words = sum(len(line.split()) for line, _ in open_ended) / len(open_ended)
    closed = any(line.rstrip("\"')”")[-1:] in (".", "!", "?") for line in lines[1:])
    if lines[0].isupper():
        return closed and words >= 5 and min(fills) >= 1
    return closed or words >= (5 if lines[0][0].isupper() else 8)
