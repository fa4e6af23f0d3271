"""A figure as rectangles and text at fixed places: what SVG, PNG and LaTeX all draw."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from han.render import typeset
from han.render.colours import BAR, HUES, INK, MUTED, RGB, RULE, tint
from han.render.figure import Figure, Heading, Ramp, Row
from han.render.typeset import GUTTER, PADDING

_BLOCK, _INDENT = 18, 27  # a sentence's block, and where its words start
_WORDS, _LINE = 14, 23
_SMALL = 11.5
_RAMP_STEPS, _RAMP_WIDTH = 20, 60


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: RGB
    radius: float = 0


class Text(NamedTuple):
    y: float  # the baseline
    pieces: list[tuple[float, str]]  # (x, text), in reading order
    size: float
    colour: RGB = INK
    bold: bool = False
    boxed: bool = False  # each piece has a box of its own behind it


class Scene:
    """Shapes in painting order. `spell` turns text into what the format can show."""

    def __init__(
        self, figure: Figure, margin: float = 14, spell: Callable[[str], str] = str
    ) -> None:
        self.width = figure.width or 320 * (1 + figure.columns)
        self.shapes: list[Box | Text] = []
        self.breaks: list[float] = []  # heights at which a page may end
        self._left, self._room, self._spell = margin, self.width - 2 * margin, spell

        each = typeset.column_width(figure, self._room)
        lefts = [margin + (each + GUTTER) * at for at in range(len(figure.headings))]
        y = max(map(partial(self._heading, each, margin), lefts, figure.headings)) + 10
        for line in figure.cautions:
            y = self._paragraph(line, margin, y, self._room, 12.5, bold=True) + 6
        y = self._paragraph(figure.excerpt, margin, y, self._room, 12.5, MUTED)
        room = each if figure.columns > 1 else self._room
        for band in figure.bands:
            y = self._band(band, lefts, y, room)
        y = self._legend(figure.legend, y + 12)
        y = self._paragraph(figure.key, margin, y, self._room, _SMALL, MUTED)
        for line in figure.notes:
            y = self._paragraph(line, margin, y + 6, self._room, 12.5)
        self.height = y + margin

    def _measure(self, size: float, bold: bool = False) -> typeset.Measure:
        return lambda text: typeset.width_of(self._spell(text), size, bold)

    def _paragraph(
        self,
        text: str,
        x: float,
        y: float,
        room: float,
        size: float,
        colour: RGB = INK,
        bold: bool = False,
    ) -> float:
        for line in typeset.wrap_text(text, room, self._measure(size, bold)):
            self.shapes.append(Text(y + size, [(x, line)], size, colour, bold))
            y += 1.35 * size
        return y

    def _heading(self, room: float, y: float, x: float, heading: Heading) -> float:
        y = self._paragraph(heading.checkpoint, x, y, room, 12, MUTED, bold=True)
        y = self._paragraph(heading.verdict, x, y, room, 18 if room > 200 else 14, bold=True)
        y = self._paragraph(heading.detail, x, y, room, 12, MUTED) + 4
        names = min(
            room * 0.45,
            max((self._measure(_SMALL)(bar.name) for bar in heading.bars), default=0) + 1,
        )
        track = min(room, 280) - names - 48
        for bar in heading.bars:
            length = max(1, bar.probability * track)
            self.shapes.append(
                Box(x + names + 8, y + 4, length, 8, HUES["word"] if bar.chosen else BAR, 2)
            )
            self.shapes.append(
                Text(y + _SMALL, [(x + names + 13 + length, bar.number)], _SMALL, MUTED)
            )
            y = self._paragraph(bar.name, x, y, names, _SMALL, MUTED)
        return y

    def _band(self, band: list[list[Row]], lefts: list[float], top: float, room: float) -> float:
        wrap = partial(typeset.wrap_cells, room=room - _INDENT, measure=self._measure(_WORDS))
        columns = [[(row, wrap(row.cells)) for row in rows] for rows in band]
        count = max(sum(len(lines) for _, lines in column) for column in columns)
        self.breaks += [top + _LINE * line for line in range(count)]
        bottom = top + _LINE * count
        for x, column in zip(lefts, columns, strict=False):
            y = top
            for row, lines in column:
                end = bottom if row is column[-1][0] else y + _LINE * len(lines)
                colour = RULE if row.mark.struck else tint(row.mark.hue, row.mark.strength)
                self.shapes.append(Box(x, y, _BLOCK, end - y, colour))
                for line in lines:
                    self._line(line, x + _INDENT, y)
                    y += _LINE
        return bottom

    def _line(self, line: list[typeset.Placed], left: float, y: float) -> None:
        rules = []
        for x, width, (_, _, known, mark) in line:
            if mark.struck:
                rules.append(Box(left + x, y + 11.5, width, 1.3, INK))
                continue
            self.shapes.append(
                Box(left + x, y + 2, width, _LINE - 4, tint(mark.hue, mark.strength), 3)
            )
            if not known:
                dots = range(2, int(width) - 1, 3)
                rules += [Box(left + x + dot, y + 19, 1.2, 1.2, INK) for dot in dots]
        spaces = [" " * box.cell.spaced for box in line[1:]] + [" "]
        pieces = [
            (left + box.x + PADDING, box.cell.text + space)
            for box, space in zip(line, spaces, strict=True)
        ]
        self.shapes += [Text(y + 16.3, pieces, _WORDS, boxed=True), *rules]

    def _legend(self, ramps: list[Ramp], y: float) -> float:
        measure, x, bottom = self._measure(_SMALL), self._left, y
        for ramp in ramps:
            low, high = measure(ramp.low) + 5, measure(ramp.high) + 5
            width = max(self._measure(_SMALL, True)(ramp.title) + 1, low + _RAMP_WIDTH + high)
            if x > self._left and x + width > self._left + self._room:
                x, y = self._left, bottom
            room = min(width, self._room)
            under = self._paragraph(ramp.title, x, y, room, _SMALL, bold=True)
            squeeze = min(1, (room - _RAMP_WIDTH) / (low + high))  # long names wrap
            low, high, step = low * squeeze, high * squeeze, _RAMP_WIDTH / _RAMP_STEPS
            for index in range(_RAMP_STEPS):
                value = index / (_RAMP_STEPS - 1) * len(ramp.hues) - (len(ramp.hues) - 1)
                colour = tint(ramp.hues[-1 if value >= 0 else 0], abs(value))
                self.shapes.append(Box(x + low + index * step, under + 3, step + 0.3, 9, colour))
            ends = ((ramp.low, x, low), (ramp.high, x + low + _RAMP_WIDTH + 5, high))
            for text, at, space in ends:
                bottom = max(bottom, self._paragraph(text, at, under, space - 4, _SMALL, MUTED) + 4)
            x += width + GUTTER
        return bottom
