"""A figure as SVG, with text that can be selected and edited."""

from html import escape

from han.render.colours import hexadecimal
from han.render.figure import Figure
from han.render.scene import Box, Piece, Scene, Text

_FAMILIES = "Liberation Sans, Arial, Helvetica, Arimo, Nimbus Sans, FreeSans, sans-serif"


def svg(figure: Figure) -> str:
    scene = Scene(figure)
    width, height = scene.width, round(scene.height)
    language = f' xml:lang="{figure.language}"' * bool(figure.language)
    shapes = (_box(shape) if isinstance(shape, Box) else _text(shape) for shape in scene.shapes)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FAMILIES}"{language}>'
        f'<rect width="{width}" height="{height}" fill="#FFFFFF"/>{"".join(shapes)}</svg>\n'
    )


def _box(box: Box) -> str:
    """The file's lines end inside the tags, so that they add no spaces to its text."""
    corners = f'rx="{box.radius}"' if box.radius else 'shape-rendering="crispEdges"'
    return (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" {corners} fill="#{hexadecimal(box.colour)}"\n/>'
    )


def _text(text: Text) -> str:
    weight = ' font-weight="bold"' if text.bold else ""
    pieces = "".join(_piece(piece, text) for piece in text.pieces)
    return f'<g font-size="{text.size}"{weight} fill="#{hexadecimal(text.colour)}"\n>{pieces}</g>'


def _piece(piece: Piece, text: Text) -> str:
    """`textLength` holds it to its place in whatever font the viewer has."""
    x, turned = (piece.x + piece.width, ' direction="rtl"') if piece.leftward else (piece.x, "")
    return (
        f'<text x="{x:.1f}" y="{text.y:.1f}"{turned} textLength="{piece.width:.1f}" '
        f'lengthAdjust="spacingAndGlyphs">{escape(piece.text, quote=False)}</text>'
        + " "
        * piece.spaced
    )
