"""What a scene is made of. Lengths are CSS pixels, and y runs down."""

from typing import NamedTuple

from han.render.colours import INK, RGB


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
