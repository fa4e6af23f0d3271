"""The main page: one review, under one checkpoint or several. Its script asks routes.py."""

from pathlib import Path

from han.app import cards, components, plain, sidebar
from han.app.explain import saved
from han.explain.exports import FORMATS

_HERE = Path(__file__).parent


def page() -> None:
    plain.title(
        "What did the model read?",
        "Paste a review to see its verdict, and why.",
    )
    catalog = cards.catalog(cards.listed())
    sidebar.show(catalog, shading=True)
    styles = [*components.HEATMAP_STYLES, components.SCRIPTS / "editor.css", _HERE / "explain.css"]
    formats = [(name, kind.title) for name, kind in FORMATS.items()]
    components.component(_HERE / "explain.js", _HERE / "explain.html", styles, isolated=False)(
        key="explain", data={"catalog": catalog, "formats": formats, "largest": saved.MAX_BYTES}
    )
