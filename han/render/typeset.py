"""Measuring and wrapping text with no browser, for SVG, PNG and LaTeX.

The font is Liberation Sans, which has the widths of Arial and Helvetica: an SVG keeps its layout
wherever one of the three is installed.
"""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
from PIL import ImageFont

from han.errors import HanError
from han.locations import ASSETS
from han.render.figure import Cell, Figure

PADDING = 1.5  # each side of a word, inside its box
GUTTER = 20
_EM = 1000
_NARROWEST_COLUMN = 110

Measure = Callable[[str], float]


class Placed(NamedTuple):
    x: float
    width: float
    cell: Cell


@lru_cache(maxsize=32)
def font(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    name = f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(ASSETS / "fonts" / name, size)


def has_glyph(character: str) -> bool:
    return character.isascii() or _picture(character) != _picture("\U0010fffd")


@lru_cache(maxsize=4096)
def _picture(character: str) -> bytes:
    return bytes(font(24).getmask(character))


@lru_cache(maxsize=8192)
def _ems(grapheme: str, bold: bool) -> float:
    if has_glyph(grapheme[0]):
        return font(_EM, bold).getlength(grapheme[0]) / _EM
    # A viewer will draw it in some other font: allow a full square for ideographs and emoji.
    kind = unicodedata.east_asian_width(grapheme[0])
    return 1.25 if unicodedata.category(grapheme[0]) == "So" else 1.0 if kind in "WF" else 0.6


def graphemes(text: str) -> list[str]:
    return list(text) if text.isascii() else list(regex.findall(r"\X", text))


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_ems(grapheme, bold) for grapheme in graphemes(text))


def column_width(figure: Figure, total: float) -> float:
    """The room for each heading, and for each heatmap when there are as many."""
    count = len(figure.headings)
    each = (total - GUTTER * (count - 1)) / count
    if each < _NARROWEST_COLUMN:
        raise HanError(f"That width is too narrow for {count} checkpoints. Give each 150 pixels.")
    return each


def _pieces(word: str, room: float, measure: Measure) -> Iterator[str]:
    """A word whole, or in parts where it is wider than a line."""
    piece, used = "", 0.0
    for grapheme in graphemes(word) if measure(word) > room else [word]:
        width = measure(grapheme)
        if piece and used + width > room:
            yield piece
            piece, used = "", 0.0
        piece, used = piece + grapheme, used + width
    yield piece


def wrap_text(text: str, room: float, measure: Measure) -> list[str]:
    lines: list[str] = []
    for piece in (piece for word in text.split() for piece in _pieces(word, room, measure)):
        if lines and measure(f"{lines[-1]} {piece}") <= room:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def wrap_cells(cells: list[Cell], room: float, measure: Measure) -> list[list[Placed]]:
    """Lines of boxes. Boxes with no space between them stay together where they can."""
    runs: list[list[Placed]] = []
    for cell in cells:
        for index, piece in enumerate(_pieces(cell.text, room - 2 * PADDING, measure)):
            part = cell._replace(text=piece, spaced=cell.spaced and not index)
            if part.spaced or not runs:
                runs.append([])
            runs[-1].append(Placed(0, measure(piece) + 2 * PADDING, part))
    lines: list[list[Placed]] = [[]]
    x, space = 0.0, 0.7 * measure(" ")
    for run in runs:
        needs = sum(box.width for box in run)
        x += space if lines[-1] else 0
        for index, box in enumerate(run):
            if lines[-1] and x + (needs if index == 0 and needs <= room else box.width) > room:
                lines.append([])
                x = 0.0
            lines[-1].append(box._replace(x=x))
            x += box.width
    return [list(_mirror_right_to_left(line)) for line in lines]


def _mirror_right_to_left(line: list[Placed]) -> Iterator[Placed]:
    def reads_leftward(box: Placed) -> bool:
        return unicodedata.bidirectional(box.cell.text[0]) in ("R", "AL")

    for leftward, group in groupby(line, reads_leftward):
        boxes = list(group)
        span = boxes[0].x + boxes[-1].x + boxes[-1].width
        yield from (box._replace(x=span - box.x - box.width) if leftward else box for box in boxes)
