"""What the lab's three parts share: a component, and what the visitor last did in it."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from han.app import components, plain, tab
from han.app.lab.data import Data, Specimen
from han.explanation import wording


def _token(specimen: Specimen) -> str:
    """Tells the browser's messages about this specimen from late ones, or an earlier server's."""
    return f"{tab.visit().token} {specimen.identity}"


def request(part: str, specimen: Specimen) -> Data:
    """The browser's last message about this specimen. It outlives a visit to another part."""
    found: Data = st.session_state.get(f"lab-{part}-request") or {}
    return found if found.get("token") == _token(specimen) else {}


def draw(part: str, specimen: Specimen, data: Data, scripts: Sequence[str] = ()) -> None:
    key = f"lab-{part}"

    def keep() -> None:
        st.session_state[f"{key}-request"] = st.session_state[key].get("request")

    mount: Any = components.mount(
        key,
        js=["lab/shared.js", *scripts, f"lab/{part}.js"],
        css=["heatmap.css", "lab/shared.css", f"lab/{part}.css"],
        html=f"lab/{part}.html",
    )
    mount(key=key, data=data | {"token": _token(specimen)}, on_request_change=keep)


def cautions(specimen: Specimen) -> None:
    for line in wording.cautions(specimen.result):
        st.warning(plain.markdown(line))
