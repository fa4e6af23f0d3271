"""The attention lab: the equations, on the visitor's own review. Its script asks routes.py."""

from pathlib import Path

from han.app import cards, components, plain, sidebar

_HERE = Path(__file__).parent


def page() -> None:
    plain.title("Attention lab", "How it works, with your review's own numbers.")
    catalog = cards.catalog(cards.listed())
    sidebar.show(catalog, compare=False)
    styles = [*components.HEATMAP_STYLES, components.SCRIPTS / "editor.css"]
    styles += [_HERE / f"{name}.css" for name in ("lab", "follow", "change", "learn")]
    components.component(_HERE / "lab.js", _HERE / "lab.html", styles)(key="lab", data=catalog)
