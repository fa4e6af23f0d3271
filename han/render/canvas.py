"""What a scene is made of, and a place to put it. Lengths are CSS pixels, and y runs down."""

from functools import partial
from typing import NamedTuple

from han.render import typeset
from han.render.colours import INK, RGB
from han.render.shaping import width_of

SMALL = 11.5  # the size of labels
LEADING = 1.35
POINTS = 0.75  # in a CSS pixel


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: RGB
    radius: float = 0


class Piece(NamedTuple):
    x: float
    width: float
    text: str
    leftward: bool = False
    spaced: bool = True  # whether a space follows it


class Text(NamedTuple):
    y: float  # the baseline
    pieces: list[Piece]  # in reading order
    size: float
    colour: RGB = INK
    bold: bool = False
    boxed: bool = False  # each piece has a box of its own behind it


class Line(NamedTuple):
    points: list[tuple[float, float]]
    colour: RGB
    width: float


Shape = Box | Text | Line


class Canvas:
    """Shapes in painting order."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.breaks: list[float] = []  # heights at which a page may end

    def label(
        self, text: str, x: float, y: float, colour: RGB, align: float = 0, bold: bool = False
    ) -> None:
        """On the baseline y. `align` is 0.5 to centre it on x, and 1 to end it there."""
        width = width_of(text, SMALL, bold)
        self.shapes.append(Text(y, [Piece(x - align * width, width, text)], SMALL, colour, bold))

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        room: float,
        size: float = SMALL,
        colour: RGB = INK,
        bold: bool = False,
    ) -> float:
        """From y down. It gives the height at which it ends, as all that draws a block does."""
        measure = partial(width_of, size=size, bold=bold)
        for line in typeset.wrap_text(text, room, measure):
            self.shapes.append(Text(y + size, [Piece(x, measure(line), line)], size, colour, bold))
            y += LEADING * size
        return y
