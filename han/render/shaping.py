"""Text -> glyphs at their places, by HarfBuzz. Lengths are in ems."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

import uharfbuzz as hb

from han.render import direction, fonts
from han.render.fonts import Font

K = TypeVar("K")


class Glyph(NamedTuple):
    font: Font
    number: int
    x: float
    y: float  # upwards from the baseline


def runs(text: str, leftward: bool, kind: Callable[[str], K]) -> Iterator[tuple[str, bool, K]]:
    """Stretches of one direction and one kind, from left to right: (text, leftward, kind)."""
    parts = fonts.graphemes(text)
    rows = zip(direction.levels(parts, leftward), map(kind, parts), parts, strict=True)
    found = [
        (level, key, "".join(row[2] for row in group))
        for (level, key), group in groupby(rows, lambda row: row[:2])
    ]
    for at in direction.left_to_right([level for level, _, _ in found]):
        level, key, run = found[at]
        yield run, bool(level % 2), key


def shape(text: str, bold: bool, leftward: bool, language: str = "") -> tuple[list[Glyph], float]:
    """The glyphs, and the width of them all. What no font has becomes a box."""
    glyphs, x = [], 0.0
    for run, turned, font in runs(text, leftward, lambda g: fonts.font_for(g, bold, language)):
        if font is None:
            font = fonts.bundled(bold)
            for grapheme in fonts.graphemes(run):
                glyphs.append(Glyph(font, font.glyphs.get_nominal_glyph(ord("□")) or 0, x, 0))
                x += _likely_width(grapheme)
            continue
        buffer, em = hb.Buffer(), font.glyphs.face.upem
        buffer.add_str(run)
        buffer.direction, buffer.language = "rtl" if turned else "ltr", language or "und"
        buffer.guess_segment_properties()
        hb.shape(font.glyphs, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(font, info.codepoint, x + place.x_offset / em, place.y_offset / em))
            x += place.x_advance / em
    return glyphs, x


def _likely_width(grapheme: str) -> float:
    """In the font that a viewer of an SVG, or TeX, may have for it."""
    if fonts.is_emoji(grapheme):
        return 1.25
    return 1.0 if unicodedata.east_asian_width(grapheme[0]) in "WFA" else 0.6


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * (_width if len(text) > 40 else _remembered_width)(text, bold)


def _width(text: str, bold: bool) -> float:
    return shape(text, bold, False)[1]


_remembered_width = lru_cache(maxsize=16384)(_width)
