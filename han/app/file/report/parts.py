"""Drawing a part of the HTML report on the page."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from han.app import components
from han.report.document import STYLE


def draw(html: str, key: str, on_click: Callable[..., None] | None = None) -> None:
    """`on_click` is given the numbers in the `data-place` of what was clicked."""

    def clicked() -> None:
        if on_click and (place := st.session_state[key]["place"]):
            on_click(*place)

    part = components.component(Path(__file__).with_suffix(".js"), css=[STYLE])
    part(key=key, data=html, on_place_change=clicked)
