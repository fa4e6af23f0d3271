"""The `to_*` methods that an explanation and a comparison share. They import `render/` on use."""

import json
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

if TYPE_CHECKING:
    from han.explanation import Explanation
    from han.render.figure import Figure

SHADINGS = ("paper", "word", "effect", "difference")
SCALES = ("document", "absolute")


class Options(TypedDict, total=False):
    shading: str  # one of SHADINGS; "paper" is sqrt(p_s) * p_w and "word" is plain p_w
    scale: str  # one of SCALES
    width: int | None  # in CSS pixels, 96 to the inch
    sentences: range | slice | tuple[int, int] | None  # counted from 0, the end left out
    true_label: str | None


class Exportable(ABC):
    @abstractmethod
    def _columns(self) -> tuple["Explanation", ...]: ...

    def _figure(self, options: Options) -> "Figure":
        from han.render.figure import draw

        return draw(self._columns(), **options)

    def to_html(self, **options: Unpack[Options]) -> str:
        """A self-contained page."""
        from han.render.html import document

        return document(self._figure(options))

    def to_svg(self, **options: Unpack[Options]) -> str:
        from han.render.svg import svg

        return svg(self._figure(options))

    def to_png(self, *, dpi: int = 300, **options: Unpack[Options]) -> bytes:
        """Warns of characters that the font lacks."""
        from han.render.png import png

        return png(self._figure(options), dpi)

    def to_latex(self, **options: Unpack[Options]) -> str:
        """A whole document for pdflatex, with the part to copy into a paper marked."""
        from han.render.latex import latex

        return latex(self._figure(options))

    def to_terminal(self, *, colour: bool = True, **options: Unpack[Options]) -> str:
        from han.render.terminal import terminal

        return terminal(self._figure(options), colour)

    def to_json(self) -> str:
        """`to_dict()` of one explanation, or a list of them for a comparison."""
        columns: list[dict[str, Any]] = [column.to_dict() for column in self._columns()]
        return json.dumps(columns if len(columns) > 1 else columns[0], indent=1)

    def _repr_html_(self) -> str:
        from han.render.html import snippet

        return snippet(self._figure({}))
