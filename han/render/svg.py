"""A figure as SVG, with text that can be selected and edited."""

from html import escape

from han.render.colours import hexadecimal
from han.render.figure import Figure
from han.render.scene import Box, Scene, Text


def svg(figure: Figure) -> str:
    scene = Scene(figure)
    width, height = scene.width, round(scene.height)
    shapes = (_box(shape) if isinstance(shape, Box) else _text(shape) for shape in scene.shapes)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" xml:space="preserve" '
            'font-family="Liberation Sans, Arial, Helvetica, sans-serif">',
            f'<rect width="{width}" height="{height}" fill="#FFFFFF"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _box(box: Box) -> str:
    corners = f'rx="{box.radius}"' if box.radius else 'shape-rendering="crispEdges"'
    return (
        f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{box.width:.1f}" '
        f'height="{box.height:.1f}" {corners} fill="#{hexadecimal(box.colour)}"/>'
    )


def _text(text: Text) -> str:
    spans = "".join(
        f'<tspan x="{x:.1f}">{escape(piece, quote=False)}</tspan>' for x, piece in text.pieces
    )
    weight = ' font-weight="bold"' if text.bold else ""
    return (
        f'<text y="{text.y:.1f}" font-size="{text.size}"{weight} '
        f'fill="#{hexadecimal(text.colour)}">{spans}</text>'
    )
