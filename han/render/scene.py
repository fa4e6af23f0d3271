"""A figure as shapes at fixed places: what SVG, PDF, PNG and LaTeX all draw."""

from functools import partial
from itertools import groupby

from han.render import chart, typeset, waterfall
from han.render.canvas import SMALL, Box, Canvas, Piece, Text
from han.render.colours import BAR, DIM, HUES, INK, MUTED, RULE, tint
from han.render.figure import Bar, Chart, Figure, Heading, Ramp, ShadedSentence, Title
from han.render.shaping import width_of
from han.render.typeset import PADDING

_BLOCK, _INDENT = 18, 27  # a sentence's block, and where its words start
_WORDS, _LINE = 14, 23
_WATERFALL, _WIDE_ENOUGH = 380, 800  # its width beside a heatmap, and that of such a figure
_GUTTER, _NARROWEST_COLUMN = 20, 130
_NUMBER, _SHORTEST_TRACK = 38, 45  # room for a bar's number, and for the bar
_NARROWEST_METHOD, _NARROWEST_PLOT = 150, 240
_RAMP_STEPS, _RAMP_WIDTH = 20, 60


def _names_width(bars: list[Bar]) -> float:
    return max((width_of(bar.name, SMALL) for bar in bars), default=0) + 8


class Scene(Canvas):
    """Columns stand side by side, or if too narrow, one below another. So does a waterfall."""

    def __init__(self, figure: Figure, margin: float = 14) -> None:
        super().__init__()
        found, count = figure.waterfall, len(figure.titles or figure.headings)
        beside = found and figure.columns == count == 1
        usual = 1000 if beside else min(max(640, 340 * count), 1000 if figure.titles else 1400)
        self.width = figure.width or usual
        self._left, self._room = margin, self.width - 2 * margin

        y = self.paragraph(figure.title, margin, margin, self._room, 16, bold=True)
        y += 6 * bool(figure.title)
        bottom = y
        if found and found.names:
            y = waterfall.draw(self, found, margin, y, self._room) + 16 * bool(found.steps)
        elif found and beside and self.width >= _WIDE_ENOUGH:
            self._room -= _WATERFALL + 1.5 * _GUTTER
            bottom = waterfall.draw(self, found, self.width - margin - _WATERFALL, y, _WATERFALL)
            found = None
        y = self._legend(figure.legend, self._heatmap(figure, count, y) + 12)
        y = self.paragraph(figure.key(), margin, y, self._room, colour=MUTED)
        if found and not found.names:
            self.breaks.append(y + 4)
            y = waterfall.draw(self, found, margin, y + 14, min(self._room, 1.3 * _WATERFALL))
        y = self.paragraph(" ".join(figure.notes), margin, y + 8 * bool(figure.notes), self._room)
        for one in figure.charts:
            self.breaks.append(y + 4)
            y = self._chart(one, y + 14)
        self.height = max(y, bottom) + margin

    def text(self) -> str:
        lines = (shape.pieces for shape in self.shapes if isinstance(shape, Text))
        return " ".join(piece.text for line in lines for piece in line)

    def _heatmap(self, figure: Figure, count: int, y: float) -> float:
        each = (self._room + _GUTTER) / count - _GUTTER
        names = max(_names_width(heading.bars) for heading in figure.headings)
        needs = _NARROWEST_METHOD if figure.titles else min(names + _NUMBER, 200)
        if count > 1 and each < max(_NARROWEST_COLUMN, needs):
            return self._stacked(figure, y)
        lefts = [self._left + (each + _GUTTER) * at for at in range(count)]
        room = self._room if figure.titles else each
        y = max(map(partial(self._heading, room, y), lefts, figure.headings)) + 10
        y = self._remarks(figure, y)
        if figure.titles:
            y = max(map(partial(self._heading, each, y), lefts, figure.titles)) + 6
        for band in figure.bands:
            y = self._band(band, lefts, y, each if figure.columns > 1 else self._room)
        return y

    def _stacked(self, figure: Figure, y: float) -> float:
        y = self._remarks(figure, y)
        for heading, rows in figure.sections():
            self.breaks += [y] * (y > self._left)
            y = self._heading(self._room, y, self._left, heading) + 8
            y = self._band([rows], [self._left], y, self._room) + 14 * bool(rows)
        return y - 14

    def _remarks(self, figure: Figure, y: float) -> float:
        for line in figure.cautions:
            y = self.paragraph(line, self._left, y, self._room, 12.5, bold=True) + 6
        for line in filter(None, [figure.unread, figure.excerpt]):
            y = self.paragraph(line, self._left, y, self._room, 12.5, MUTED) + 4
        return y

    def _heading(self, room: float, y: float, x: float, heading: Heading | Title) -> float:
        if isinstance(heading, Title):
            y = self.paragraph(heading.name, x, y, room, 14, bold=True)
            y = self.paragraph(heading.about, x, y, room, SMALL, MUTED)
            return self.paragraph(heading.status, x, y, room, SMALL, MUTED)
        y = self.paragraph(heading.checkpoint, x, y, room, 12, MUTED, bold=True)
        y = self.paragraph(heading.verdict, x, y, room, 18 if room > 200 else 14, bold=True)
        y = self.paragraph(heading.detail, x, y, room, 12, MUTED) + 4
        return self._bars(heading.bars, x, y, min(room, 300))

    def _bars(self, bars: list[Bar], x: float, y: float, room: float) -> float:
        """Each beside its name, or under it where the names leave too little room."""
        names = _names_width(bars)
        track = room - names - _NUMBER
        for bar in bars:
            colour, top = HUES["word"] if bar.chosen else BAR, y
            y = self.paragraph(bar.name, x, y, room - _NUMBER, SMALL, MUTED)
            if track >= _SHORTEST_TRACK:
                box = Box(x + names, top + 4, max(1, bar.probability * track), 8, colour, 2)
                number = box.x + box.width + 5
            else:
                box = Box(x, y, max(1, bar.probability * room), 3, colour)
                number, y = x + room - width_of(bar.number, SMALL), y + 5
            self.shapes.append(box)
            self.paragraph(bar.number, number, top, _NUMBER, SMALL, MUTED)
        return y

    def _band(
        self, band: list[list[ShadedSentence]], lefts: list[float], top: float, room: float
    ) -> float:
        measure = partial(width_of, size=_WORDS)
        wrap = partial(typeset.wrap_words, measure=measure)
        columns = [
            [(row, wrap(row.words, room - _INDENT * row.barred)) for row in rows] for rows in band
        ]
        count = max(sum(len(lines) for _, lines in column) for column in columns)
        self.breaks += [top + _LINE * line for line in range(count)]
        bottom = top + _LINE * count
        for x, column in zip(lefts, columns, strict=False):
            y = top
            for row, lines in column:
                end = bottom if row is column[-1][0] else y + _LINE * len(lines)
                colour = RULE if row.mark.struck else tint(row.mark.hue, row.mark.strength)
                self.shapes += [Box(x, y, _BLOCK, end - y, colour)] * row.barred
                spaces = [line[0].word.spaced for line in lines[1:]]
                for line, spaced in zip(lines, [*spaces, True], strict=True):
                    self._line(line, x + _INDENT * row.barred, y, spaced)
                    y += _LINE
        return bottom

    def _line(self, line: list[typeset.Placed], left: float, y: float, spaced: bool) -> None:
        rules, pieces = [], []
        for box, space in zip(line, [*(box.word.spaced for box in line[1:]), spaced], strict=True):
            x, width, mark = left + box.x, box.width, box.word.mark
            leftward = bool(box.level % 2)
            piece = Piece(x + PADDING, width - 2 * PADDING, box.word.text, leftward, space)
            pieces.append((DIM if box.word.unread else INK, piece))
            if mark.struck:
                rules.append(Box(x, y + 11.5, width, 1.3, INK))
                continue
            self.shapes.append(Box(x, y + 2, width, _LINE - 4, tint(mark.hue, mark.strength), 3))
            if not box.word.known:
                dots = range(2, int(width) - 1, 3)
                rules += [Box(x + dot, y + 19, 1.2, 1.2, INK) for dot in dots]
        for colour, run in groupby(pieces, lambda pair: pair[0]):
            alike = [piece for _, piece in run]
            self.shapes.append(Text(y + 16.3, alike, _WORDS, colour, boxed=True))
        self.shapes += rules

    def _chart(self, curves: Chart, y: float) -> float:
        """The key stands beside the plot, or under it."""
        x, room = self._left, self._room
        y = self.paragraph(curves.title, x, y, room, 14, bold=True)
        y = self.paragraph(curves.about, x, y, room, SMALL, MUTED) + 6
        width = min(room - chart.KEY_WIDTH - _GUTTER, chart.PLOT_WIDTH)
        if width >= _NARROWEST_PLOT:
            bottom = chart.plot(self, curves, x, y, width)
            return max(bottom, chart.key(self, curves, x + width + _GUTTER, y))
        y = chart.plot(self, curves, x, y, room)
        return chart.key(self, curves, x, y, min(room, chart.KEY_WIDTH))

    def _legend(self, ramps: list[Ramp], y: float) -> float:
        x, bottom = self._left, y
        for ramp in ramps:
            low, high = width_of(ramp.low, SMALL) + 5, width_of(ramp.high, SMALL) + 5
            width = max(width_of(ramp.title, SMALL, True) + 1, low + _RAMP_WIDTH + high)
            if x > self._left and x + width > self._left + self._room:
                x, y = self._left, bottom
            room = min(width, self._room)
            under = self.paragraph(ramp.title, x, y, room, SMALL, bold=True)
            squeeze = min(1, (room - _RAMP_WIDTH) / (low + high))  # long names wrap
            low, high, step = low * squeeze, high * squeeze, _RAMP_WIDTH / _RAMP_STEPS
            for index in range(_RAMP_STEPS):
                value = index / (_RAMP_STEPS - 1) * len(ramp.hues) - (len(ramp.hues) - 1)
                colour = tint(ramp.hues[-1 if value >= 0 else 0], abs(value))
                self.shapes.append(Box(x + low + index * step, under + 3, step + 0.3, 9, colour))
            ends = ((ramp.low, x, low), (ramp.high, x + low + _RAMP_WIDTH + 5, high))
            for text, at, space in ends:
                bottom = max(bottom, self.paragraph(text, at, under, space - 4, SMALL, MUTED) + 4)
            x += width + _GUTTER
        return bottom
