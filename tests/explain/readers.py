"""Each export, read back as the words that it shows."""

import html
import re

from han.explain.drawing import draw
from han.render.canvas import Text
from han.render.scene import Scene
from tests.render.figures import svg_text


def from_html(view, **options):
    return html.unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", " ", view.to_html(**options)))


def from_latex(view, **options):
    lines = re.findall(r"(?m)^\\hantext\(.*?\)\{(.*)\}%$", view.to_latex(width=900, **options))
    return " ".join(lines).replace("{}", "").replace("\\%", "%").replace("\\textminus", "−")


def from_png(view, **options):
    shapes = Scene(draw(view.columns, **options)).shapes
    return " ".join(p.text for shape in shapes if isinstance(shape, Text) for p in shape.pieces)


READERS = {
    "html": from_html,
    "svg": lambda view, **options: svg_text(view.to_svg(**options)),
    "png": from_png,
    "latex": from_latex,
    "terminal": lambda view, **options: view.to_terminal(colour=False, **options),
}
