"""A figure as PNG, at print resolution."""

import io
import math
import warnings
from collections.abc import Callable
from functools import cache

import uharfbuzz as hb
from PIL import Image, ImageDraw

from han.errors import HanError
from han.render import fonts, shaping
from han.render.canvas import Box, Line, Text
from han.render.colours import PAPER, RGB
from han.render.figure import Figure
from han.render.scene import Scene

MAX_PIXELS = 60_000_000
_TOO_LARGE = "This is too long for a PNG of 60 million pixels. Choose a range of sentences, or SVG."
_LEAST_AREA = 100  # of a character, in CSS pixels
_STEPS = 4  # places for a glyph or a line within one pixel

Stamp = tuple[Image.Image, int, int]  # a glyph's picture, and its corner from the glyph's origin


def png(figure: Figure, dpi: int) -> bytes:
    if not (isinstance(dpi, int | float) and 48 <= dpi <= 1200):
        raise HanError(f"The resolution is in dots an inch, from 48 to 1200, not {dpi!r}.")
    zoom, characters = dpi / 96, sum(len(word.text) for word in figure.words())
    if characters * _LEAST_AREA * zoom**2 > MAX_PIXELS:  # known before the slow work of laying out
        raise HanError(_TOO_LARGE)
    scene = Scene(figure)
    size = round(scene.width * zoom), math.ceil(scene.height * zoom)
    if math.prod(size) > MAX_PIXELS:
        raise HanError(_TOO_LARGE)
    if warning := fonts.missing_glyphs(scene.text(), "PNG"):
        warnings.warn(warning, stacklevel=3)
    image = Image.new("RGB", size, PAPER)
    canvas, stamp = ImageDraw.Draw(image), cache(_stamp)
    for shape in scene.shapes:
        if isinstance(shape, Text):
            _write(image, shape, zoom, figure.language, stamp)
        elif isinstance(shape, Box):
            corners = (shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
            pixels = [round(edge * zoom) for edge in corners]
            canvas.rounded_rectangle(pixels, round(shape.radius * zoom), shape.colour)
        else:
            _stroke(image, shape, zoom)
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def _stroke(image: Image.Image, line: Line, zoom: float) -> None:
    """Pillow's lines are jagged, so this one is drawn larger and then reduced."""
    xs, ys = zip(*line.points, strict=True)
    left, top = (math.floor((min(side) - line.width) * zoom) for side in (xs, ys))
    right, bottom = (math.ceil((max(side) + line.width) * zoom) for side in (xs, ys))
    mask = Image.new("L", ((right - left) * _STEPS, (bottom - top) * _STEPS))
    points = [((x * zoom - left) * _STEPS, (y * zoom - top) * _STEPS) for x, y in line.points]
    ImageDraw.Draw(mask).line(points, 255, round(line.width * zoom * _STEPS), "curve")
    image.paste(line.colour, (left, top, right, bottom), mask.reduce(_STEPS))


def _write(
    image: Image.Image, text: Text, zoom: float, language: str, stamp: Callable[..., Stamp | None]
) -> None:
    em = text.size * zoom
    for piece in text.pieces:
        for glyph in shaping.shape(piece.text, text.bold, piece.leftward, language)[0]:
            x, step = divmod(round((piece.x * zoom + glyph.x * em) * _STEPS), _STEPS)
            if found := stamp(glyph.font.glyphs, glyph.number, em, text.colour, step / _STEPS):
                picture, left, top = found
                image.paste(picture, (x + left, round(text.y * zoom - glyph.y * em) + top), picture)


def _stamp(font: hb.Font, glyph: int, em: float, colour: RGB, shift: float) -> Stamp | None:
    """A font's y points up, and an image's down."""
    box, scale = font.get_glyph_extents(glyph), em / font.face.upem
    if not (box and box.width and box.height):
        return None
    if bitmap := font.get_glyph_color_png(glyph).data:
        size = math.ceil(box.width * scale), math.ceil(-box.height * scale)
        picture = Image.open(io.BytesIO(bitmap)).convert("RGBA").resize(size)
        return picture, round(box.x_bearing * scale), -round(box.y_bearing * scale)
    painter = hb.RasterPaint()
    painter.transform, painter.foreground = (scale, 0, 0, scale, shift, 0), hb.Color(*colour, 255)
    painter.set_glyph_extents(box)
    painter.paint_glyph(font, glyph)
    if not (raster := painter.render()):
        return None
    left, bottom, width, height, stride = raster.extents
    picture = Image.frombytes("RGBA", (width, height), raster.buffer, "raw", "BGRa", stride, -1)
    return picture, left, -bottom - height
