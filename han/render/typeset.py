"""Breaking text into lines with no browser, for SVG, PNG and LaTeX."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple

import regex

from han.render import direction
from han.render.figure import ShadedWord
from han.render.fonts import graphemes

PADDING = 1.5  # each side of a word, inside its box

# Unicode's line-breaking classes: ideographs, kana, Hangul, Thai and emoji need no space to break.
_BREAKS = regex.compile(r"[\p{lb=ID}\p{lb=CJ}\p{lb=H2}\p{lb=H3}\p{lb=SA}\p{lb=EB}，。、！？；：]")
_NEVER_FIRST = regex.compile(r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IS}\p{lb=NS}\p{lb=CJ}\p{Pf}…]")
_NEVER_LAST = regex.compile(r"[\p{lb=OP}\p{Pi}]")

Measure = Callable[[str], float]


class Placed(NamedTuple):
    word: ShadedWord
    width: float
    x: float = 0
    level: int = 0  # of direction
    space_level: int = 0  # of the space before it


def _pieces(word: str, room: float, measure: Measure) -> Iterator[str]:
    """A word whole, or in parts where it is wider than a line."""
    piece = ""
    for grapheme in graphemes(word) if measure(word) > room else [word]:
        if piece and measure(piece + grapheme) > room:
            yield piece
            piece = ""
        piece += grapheme
    yield piece


def wrap_text(text: str, room: float, measure: Measure) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        first, *others = _pieces(word, room, measure)
        if lines and measure(f"{lines[-1]} {first}") <= room:
            lines[-1] += f" {first}"
        else:
            lines.append(first)
        lines += others
    return lines


def wrap_words(words: list[ShadedWord], room: float, measure: Measure) -> list[list[Placed]]:
    """A sentence as lines of boxes, each in reading order."""
    words = [
        word._replace(text=piece, spaced=word.spaced and not index)
        for word in words
        for index, piece in enumerate(_pieces(word.text, room - 2 * PADDING, measure))
    ]
    parts = list(chain.from_iterable((" " * word.spaced, word.text) for word in words))
    leftward = direction.reads_leftward("".join(parts))
    levels = direction.levels(parts, leftward)
    runs: list[list[Placed]] = []  # each stays on one line if it can
    for word, level, space_level in zip(words, levels[1::2], levels[::2], strict=True):
        if word.spaced or not runs or _may_break(runs[-1][-1].word.text, word.text):
            runs.append([])
        runs[-1].append(Placed(word, measure(word.text) + 2 * PADDING, 0, level, space_level))

    lines: list[list[Placed]] = [[]]
    used, space = 0.0, 0.7 * measure(" ")
    for run in runs:
        needs = sum(box.width for box in run)
        used += space * run[0].word.spaced
        for index, box in enumerate(run):
            if lines[-1] and used + (needs if index == 0 and needs <= room else box.width) > room:
                lines.append([])
                used = 0.0
            lines[-1].append(box)
            used += box.width
    return [_placed(line, space, room if leftward else None) for line in lines]


def _may_break(before: str, after: str) -> bool:
    if _NEVER_LAST.match(before[-1]) or _NEVER_FIRST.match(after):
        return False
    return bool(_BREAKS.match(before[-1]) or _BREAKS.match(after))


def _placed(line: list[Placed], space: float, right_edge: float | None) -> list[Placed]:
    """Spaces change places as words do, so each is an item of the line."""
    items: list[tuple[int, float, int | None]] = []  # level, width, which box
    for at, box in enumerate(line):
        if at and box.word.spaced:
            items.append((box.space_level, space, None))
        items.append((box.level, box.width, at))
    x = 0.0 if right_edge is None else right_edge - sum(width for _, width, _ in items)
    lefts = {}
    for item in direction.left_to_right([level for level, _, _ in items]):
        lefts[items[item][2]] = x
        x += items[item][1]
    return [box._replace(x=lefts[at]) for at, box in enumerate(line)]
