"""A figure as SVG, with text that can be selected and edited."""

from collections.abc import Callable, Iterable
from html import escape

from han.render.canvas import Box, Line, Piece, Shape, Text
from han.render.colours import RGB, hexadecimal
from han.render.figure import Figure
from han.render.scene import Scene

_FAMILIES = "Liberation Sans, Arial, Helvetica, Arimo, Nimbus Sans, FreeSans, sans-serif"


def svg(figure: Figure) -> str:
    scene = Scene(figure)
    width, height = scene.width, round(scene.height)
    language = f' xml:lang="{figure.language}"' * bool(figure.language)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FAMILIES}"{language}>'
        f'<rect width="{width}" height="{height}" fill="#FFFFFF"/>{elements(scene.shapes)}</svg>\n'
    )


def paint(colour: RGB) -> str:
    return f"#{hexadecimal(colour)}"


def elements(shapes: Iterable[Shape], paint: Callable[[RGB], str] = paint) -> str:
    """The file's lines end inside the tags, so that they add no spaces to its text."""
    return "".join(_element(shape, paint(shape.colour)) for shape in shapes)


def _element(shape: Shape, colour: str) -> str:
    if isinstance(shape, Box):
        corners = f'rx="{shape.radius}"' if shape.radius else 'shape-rendering="crispEdges"'
        return (
            f'<rect x="{shape.x:.1f}" y="{shape.y:.1f}" width="{shape.width:.1f}" '
            f'height="{shape.height:.1f}" {corners} fill="{colour}"\n/>'
        )
    if isinstance(shape, Line):
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{colour}" '
            f'stroke-width="{shape.width}" stroke-linejoin="round" stroke-linecap="round"\n/>'
        )
    weight = ' font-weight="bold"' if shape.bold else ""
    pieces = "".join(_piece(piece, shape) for piece in shape.pieces)
    return f'<g font-size="{shape.size}"{weight} fill="{colour}"\n>{pieces}</g>'


def _piece(piece: Piece, text: Text) -> str:
    """`textLength` holds it to its place in whatever font the viewer has."""
    x, turned = (piece.x + piece.width, ' direction="rtl"') if piece.leftward else (piece.x, "")
    space = " " if piece.spaced else ""
    return (
        f'<text x="{x:.1f}" y="{text.y:.1f}"{turned} textLength="{piece.width:.1f}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(piece.text, quote=False)}</text>{space}'
    )
