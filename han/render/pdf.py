"""A figure as PDF: vector shapes and real text, on a page of the figure's own size."""

import warnings
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise

from fpdf import FPDF

from han.render import fonts, shaping
from han.render.canvas import POINTS, Box, Line, Piece, Text
from han.render.figure import Figure
from han.render.scene import Scene

_TALLEST = 19_000  # pixels; a PDF's page is at most 200 inches
_NO_EMOJI = (
    "This machine's emoji font can't be put in a PDF, so it draws boxes. Install Noto Color Emoji "
    "where han runs, and start it again. SVG and HTML keep these characters."
)


def pdf(figure: Figure) -> bytes:
    scene = Scene(figure)
    if warning := fonts.missing_glyphs(scene.text(), "PDF"):
        warnings.warn(warning, stacklevel=3)
    try:
        return _written(scene, _Document(figure.language))
    except NotImplementedError:  # fpdf2 reads only some of the pictures in Apple's emoji font
        warnings.warn(_NO_EMOJI, stacklevel=3)
        return _written(scene, _Document(figure.language, emoji=False))


def _written(scene: Scene, document: "_Document") -> bytes:
    for top, bottom in _pages(scene):
        document.add_page(format=(scene.width, bottom - top))
        for shape in scene.shapes:
            if isinstance(shape, Box):
                document.box(shape, top, bottom)
            elif isinstance(shape, Line):
                if top <= shape.points[0][1] < bottom:
                    document.stroke(shape, top)
            elif top <= shape.y < bottom:
                for piece in shape.pieces:
                    document.piece(piece, shape, top)
    return bytes(document.output())


def _pages(scene: Scene) -> list[tuple[float, float]]:
    """One, unless the text is very long."""
    edges = [0.0]
    for here, following in pairwise([*scene.breaks, scene.height]):
        if following - edges[-1] > _TALLEST:
            edges.append(here)
    return list(pairwise([*edges, scene.height]))


class _Document(FPDF):
    """Its unit is the CSS pixel. Each method takes the height at which the page starts."""

    def __init__(self, language: str, emoji: bool = True) -> None:
        super().__init__(unit=POINTS)
        self.set_auto_page_break(False)
        self.set_margin(0)
        self.c_margin = 0
        self.alias_nb_pages("")  # or "{nb}" in a review would become the number of pages
        self.set_creation_date(datetime.fromtimestamp(0, UTC))  # so that a figure's bytes repeat
        self._language, self._emoji = language, emoji
        self._names: dict[fonts.Font, str] = {}

    def box(self, box: Box, top: float, bottom: float) -> None:
        if box.y < bottom and box.y + box.height > top:
            self.set_fill_color(*box.colour)
            radius = min(box.radius, box.width / 2, box.height / 2)
            self.rect(box.x, box.y - top, box.width, box.height, "F", bool(radius), radius)

    def stroke(self, line: Line, top: float) -> None:
        style = {"stroke_cap_style": "round", "stroke_join_style": "round"}
        with self.local_context(draw_color=line.colour, line_width=line.width, **style):
            self.polyline([(x, y - top) for x, y in line.points])

    def piece(self, piece: Piece, text: Text, top: float) -> None:
        self.set_text_color(*text.colour)
        x, font_for = piece.x, partial(fonts.font_for, bold=text.bold, language=self._language)
        for run, leftward, font in shaping.runs(piece.text, piece.leftward, font_for):
            width = text.size * shaping.shape(run, text.bold, leftward, self._language)[1]
            face = font and font.glyphs.face
            if face and not self._emoji and (face.has_color_png or face.has_color_paint):
                font = None
            shown = run if font else "□" * len(fonts.graphemes(run))
            self.set_font(self._name(font or fonts.bundled(text.bold)), size=text.size * POINTS)
            self.set_text_shaping(direction="rtl" if leftward else "ltr")
            self.set_xy(x, text.y - top - 0.8 * text.size)  # a cell's baseline is 0.8 em down
            self.cell(width, text.size, shown)
            x += width

    def _name(self, font: fonts.Font) -> str:
        if font not in self._names:
            self._names[font] = f"font{len(self._names)}"
            number = font.glyphs.face.index
            self.add_font(self._names[font], fname=font.path, collection_font_number=number)
        return self._names[font]
