"""The `to_*` methods that an explanation and a comparison share, and the formats by name."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from han.explain import storage
from han.explain.columns import default_shading
from han.explain.drawing import draw
from han.explain.explanation_data import ExplanationData
from han.explain.options import Options
from han.render import html, latex, svg, terminal
from han.render.figure import Figure

_NOTEBOOK_WORDS = 1000  # in all columns together


class Format(NamedTuple):
    title: str
    suffix: str
    mime: str


FORMATS = {
    "html": Format("HTML", ".html", "text/html"),
    "svg": Format("SVG", ".svg", "image/svg+xml"),
    "pdf": Format("PDF", ".pdf", "application/pdf"),
    "png": Format("PNG", ".png", "image/png"),
    "latex": Format("LaTeX", ".tex", "application/x-tex"),
    "json": Format("JSON", ".json", "application/json"),
}


class Exportable:
    """Each `to_*` takes the options that the figure was saved with, unless others are given."""

    options: Options

    @property
    def columns(self) -> Sequence[ExplanationData]:
        raise NotImplementedError

    def _figure(self, options: Options, words: range | None = None) -> Figure:
        options = self.options | options
        figure = draw(self.columns, words, False, **options)
        if options.get("notes", True):
            return figure
        return replace(figure, notes=[], cautions=[], unread="")

    def caption(self, **options: Unpack[Options]) -> str:
        """What the figure says in words, to put under one that is drawn with `notes=False`."""
        return draw(self.columns, **self.options | options).caption

    def to_html(self, **options: Unpack[Options]) -> str:
        """A self-contained page."""
        return html.document(self._figure(options))

    def to_svg(self, **options: Unpack[Options]) -> str:
        return svg.svg(self._figure(options))

    def to_png(self, *, dpi: int = 300, **options: Unpack[Options]) -> bytes:
        """Warns of characters that no installed font has, and names the font to install."""
        from han.render import png  # `import han` does not wait for Pillow

        return png.png(self._figure(options), dpi)

    def to_pdf(self, **options: Unpack[Options]) -> bytes:
        """Vector graphics and real text, with the fonts embedded. It warns as `to_png` does."""
        from han.render import pdf  # `import han` does not wait for fpdf2

        return pdf.pdf(self._figure(options))

    def to_latex(self, **options: Unpack[Options]) -> str:
        """A whole document that names its engine, with the part to copy into a paper marked."""
        return latex.latex(self._figure(options))

    def to_terminal(self, *, colour: bool = True, **options: Unpack[Options]) -> str:
        return terminal.terminal(self._figure(options), colour)

    def to_json(self, **options: Unpack[Options]) -> str:
        """`to_dict()` of one explanation, or a list of them. The first keeps any options."""
        columns = [storage.to_dict(column) for column in self.columns]
        count, shading = len(self.columns[0].sentence_ends), default_shading(self.columns)
        if saved := storage.options_to_dict(self.options | options, count, shading):
            columns[0]["figure"] = saved
        return json.dumps(columns if len(columns) > 1 else columns[0], indent=1)

    def _repr_html_(self) -> str:
        """A notebook stores its pictures, so that of a long text is only its beginning."""
        first, most = self.columns[0], _NOTEBOOK_WORDS // len(self.columns)
        if first.word_count <= most:
            return html.snippet(self._figure({}))
        excerpt = (
            f"Excerpt: the first {most:,} of {first.word_count:,} words. "
            "The model read the whole text, and to_html() draws it all."
        )
        return html.snippet(replace(self._figure({}, range(most)), excerpt=excerpt))


def export(view: Exportable, name: str, options: Options) -> bytes:
    """A file's content, in one of `FORMATS`."""
    content: str | bytes = getattr(view, f"to_{name}")(**options)
    return content if isinstance(content, bytes) else (content + "\n" * (name == "json")).encode()
