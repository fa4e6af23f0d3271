"""The sidebar: which checkpoints, and how to shade. The browser owns those choices."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from han.app import cards, components
from han.explain import MOST_CHECKPOINTS


def show(
    catalog: dict[str, Any],
    compare: bool = True,
    shading: bool = False,
    known: list[str] | None = None,
    **callbacks: Callable[[], None],
) -> None:
    """With `known`, the browser reports its checkpoints whenever they differ from those."""
    if not catalog["checkpoints"]:
        st.error("There are no checkpoints. Make one with `han train`, and put it in checkpoints/.")
    scripts = components.SCRIPTS
    draw = components.component(
        scripts / "sidebar.js", scripts / "sidebar.html", [scripts / "sidebar.css"], isolated=False
    )
    data = {"catalog": catalog, "compare": compare, "shading": shading, "known": known}
    with st.sidebar:
        draw(key="sidebar", data=data, **callbacks)


def checkpoints(compare: bool = True) -> list[str]:
    """The sidebar for a page that Python draws. Gives the chosen names, once the browser has."""
    report = (st.session_state.get("sidebar") or {}).get("report") or {}
    chosen = [str(name) for name in report.get("checkpoints", [])][:MOST_CHECKPOINTS]
    show(cards.catalog(cards.listed()), compare, known=chosen, on_report_change=lambda: None)
    return chosen if compare else chosen[:1]
