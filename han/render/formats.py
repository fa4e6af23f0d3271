"""The export formats by name, for the command and the page."""

from typing import NamedTuple

from han.exportable import Exportable, Options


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


def export(view: Exportable, name: str, options: Options) -> bytes:
    if name == "png":
        return view.to_png(**options)
    if name == "json":
        return f"{view.to_json()}\n".encode()
    writers = {"html": view.to_html, "svg": view.to_svg, "latex": view.to_latex}
    return writers[name](**options).encode()
