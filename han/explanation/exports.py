"""The `to_*` methods that an explanation and a comparison share, and the formats by name."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from han.errors import HanError
from han.explanation import storage
from han.explanation.drawing import Options, chosen_sentences, draw, span_of
from han.explanation.records import ExplanationData
from han.render import html, latex, png, svg, terminal

_NOTEBOOK_WORDS = 1000  # in all columns together
_SURELY_FITS = 120  # lines; above this, a PNG's size is worked out before it is offered
_NEVER_FITS = 60_000  # characters


class Format(NamedTuple):
    title: str
    suffix: str
    mime: str


FORMATS = {
    "html": Format("HTML", ".html", "text/html"),
    "svg": Format("SVG", ".svg", "image/svg+xml"),
    "png": Format("PNG", ".png", "image/png"),
    "latex": Format("LaTeX", ".tex", "application/x-tex"),
    "json": Format("JSON", ".json", "application/json"),
}


class Exportable:
    @property
    def columns(self) -> Sequence[ExplanationData]:
        raise NotImplementedError

    def to_html(self, **options: Unpack[Options]) -> str:
        """A self-contained page."""
        return html.document(draw(self.columns, **options))

    def to_svg(self, **options: Unpack[Options]) -> str:
        return svg.svg(draw(self.columns, **options))

    def to_png(self, *, dpi: int = 300, **options: Unpack[Options]) -> bytes:
        """Warns of characters that no installed font has, and names the font to install."""
        return png.png(draw(self.columns, **options), dpi)

    def to_latex(self, **options: Unpack[Options]) -> str:
        """A whole document that names its engine, with the part to copy into a paper marked."""
        return latex.latex(draw(self.columns, **options))

    def to_terminal(self, *, colour: bool = True, **options: Unpack[Options]) -> str:
        return terminal.terminal(draw(self.columns, **options), colour)

    def to_json(self) -> str:
        """`to_dict()` of one explanation, or a list of them for a comparison."""
        columns = [storage.to_dict(column) for column in self.columns]
        return json.dumps(columns if len(columns) > 1 else columns[0], indent=1)

    def _repr_html_(self) -> str:
        """A notebook stores its pictures, so that of a long text is only its beginning."""
        first, most = self.columns[0], _NOTEBOOK_WORDS // len(self.columns)
        if len(first.ids) <= most:
            return html.snippet(draw(self.columns))
        excerpt = (
            f"Excerpt: the first {most:,} of {len(first.ids):,} words. "
            "The model read the whole text, and to_html() draws it all."
        )
        return html.snippet(replace(draw(self.columns, range(most)), excerpt=excerpt))


def export(view: Exportable, name: str, options: Options) -> bytes:
    """A file's content, in one of `FORMATS`."""
    if name == "png":
        return view.to_png(**options)
    if name == "json":
        return f"{view.to_json()}\n".encode()
    writers = {"html": view.to_html, "svg": view.to_svg, "latex": view.to_latex}
    return writers[name](**options).encode()


def png_refusal(results: Sequence[ExplanationData], options: Options) -> str:
    """Why there can be no PNG, or "". It takes far less time than drawing one."""
    first = results[0]
    if len(first.sentence_ends) + len(first.text) / 20 <= _SURELY_FITS and not options.get("width"):
        return ""
    start, end = span_of(first, chosen_sentences(first, options.get("sentences")))
    if (end - start) * len(results) > _NEVER_FITS:
        return "This is too long for a PNG. Choose a range of sentences, or SVG."
    try:
        png.plan(draw(results, **options))
    except HanError as error:
        return str(error)
    return ""
