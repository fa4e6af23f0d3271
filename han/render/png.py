"""A figure as PNG, at print resolution."""

import io
import math
import unicodedata
import warnings

from PIL import Image, ImageDraw

from han.errors import HanError
from han.render import typeset
from han.render.colours import PAPER
from han.render.figure import Figure
from han.render.scene import Box, Scene

MAX_PIXELS = 60_000_000


def plan(figure: Figure, dpi: int = 300) -> tuple[Scene, tuple[int, int]]:
    """What to draw and the size in pixels, or a refusal."""
    if not (isinstance(dpi, int | float) and 48 <= dpi <= 1200):
        raise HanError(f"The resolution is in dots an inch, from 48 to 1200, not {dpi!r}.")
    scene, zoom = Scene(figure, spell=_drawable), dpi / 96
    size = round(scene.width * zoom), math.ceil(scene.height * zoom)
    if math.prod(size) > MAX_PIXELS:
        raise HanError(
            f"This PNG would be {size[0]:,} by {size[1]:,} pixels, which is too large. "
            "Choose a range of sentences, or SVG."
        )
    return scene, size


def png(figure: Figure, dpi: int) -> bytes:
    (scene, size), zoom = plan(figure, dpi), dpi / 96
    lines = (shape.pieces for shape in scene.shapes if not isinstance(shape, Box))
    if warning := missing_glyphs("".join(piece for line in lines for _, piece in line)):
        warnings.warn(warning, stacklevel=3)
    image = Image.new("RGB", size, PAPER)
    canvas = ImageDraw.Draw(image)
    for shape in scene.shapes:
        if isinstance(shape, Box):
            corners = (shape.x, shape.y, shape.x + shape.width, shape.y + shape.height)
            pixels = [round(edge * zoom) for edge in corners]
            canvas.rounded_rectangle(pixels, round(shape.radius * zoom), shape.colour)
            continue
        font = typeset.font(shape.size * zoom, shape.bold)
        for x, piece in shape.pieces:
            canvas.text((x * zoom, shape.y * zoom), _drawable(piece), shape.colour, font, "ls")
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


def _drawable(text: str) -> str:
    return "".join(each if typeset.has_glyph(each) else "□" for each in _letters(text))


def _letters(text: str) -> list[str]:
    """Composed characters, less those that take no room."""
    composed = unicodedata.normalize("NFC", text)
    return [c for c in composed if unicodedata.category(c) != "Cf" and c not in "\ufe0e\ufe0f"]


def missing_glyphs(text: str) -> str:
    """A warning that names the characters the font lacks, or "" where it has them all."""
    distinct = dict.fromkeys(_letters(text))
    missing = [each for each in distinct if not (each.isspace() or typeset.has_glyph(each))]
    if not missing:
        return ""
    shown = " ".join(missing[:12]) + (" …" if len(missing) > 12 else "")
    return f"The PNG's font lacks glyphs for {shown}, so it draws boxes. SVG and HTML keep them."
