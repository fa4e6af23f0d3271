"""A figure as PNG, at print resolution."""

import io
import math
import warnings
from collections.abc import Callable
from functools import cache

import uharfbuzz as hb
from PIL import Image, ImageDraw

from han.display import visible
from han.errors import HanError
from han.render import fonts, shaping
from han.render.colours import PAPER, RGB
from han.render.figure import Figure
from han.render.scene import Scene, Text

MAX_PIXELS = 60_000_000
_STEPS = 4  # places for a glyph within one pixel

Stamp = tuple[Image.Image, int, int]  # a glyph's picture, and its corner from the glyph's origin


def plan(figure: Figure, dpi: int = 300) -> tuple[Scene, tuple[int, int]]:
    """What to draw and the size in pixels, or a refusal."""
    if not (isinstance(dpi, int | float) and 48 <= dpi <= 1200):
        raise HanError(f"The resolution is in dots an inch, from 48 to 1200, not {dpi!r}.")
    scene, zoom = Scene(figure), dpi / 96
    size = round(scene.width * zoom), math.ceil(scene.height * zoom)
    if math.prod(size) > MAX_PIXELS:
        raise HanError(
            f"This PNG would be {size[0]:,} by {size[1]:,} pixels, which is too large. "
            "Choose a range of sentences, or SVG."
        )
    return scene, size


def png(figure: Figure, dpi: int) -> bytes:
    (scene, size), zoom = plan(figure, dpi), dpi / 96
    lines = (shape.pieces for shape in scene.shapes if isinstance(shape, Text))
    if warning := missing_glyphs(" ".join(piece.text for line in lines for piece in line)):
        warnings.warn(warning, stacklevel=3)
    image = Image.new("RGB", size, PAPER)
    canvas, stamp = ImageDraw.Draw(image), cache(_stamp)
    for shape in scene.shapes:
        if isinstance(shape, Text):
            _write(image, shape, zoom, figure.language, stamp)
            continue
        corners = (shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
        pixels = [round(edge * zoom) for edge in corners]
        canvas.rounded_rectangle(pixels, round(shape.radius * zoom), shape.colour)
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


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


def missing_glyphs(text: str) -> str:
    """A warning that names the characters no font has and the fonts to install, or ""."""
    distinct = dict.fromkeys(fonts.graphemes(visible(text)))
    missing = [each for each in distinct if not fonts.font_for(each)]
    if not missing:
        return ""
    language = fonts.language(text)
    wanted = dict.fromkeys(
        (*fonts.families(each, language), "a font for them")[0] for each in missing
    )
    shown = " ".join(missing[:12]) + (" …" if len(missing) > 12 else "")
    return (
        f"The PNG lacks glyphs for {shown}, so it draws boxes. Install {' and '.join(wanted)} "
        "where han runs, and start it again. SVG and HTML keep these characters."
    )
