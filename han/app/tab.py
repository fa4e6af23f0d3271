"""The link between the visitor's `View` and their browser's tab, which keeps a copy of it."""

from typing import Any

import streamlit as st

from han.app import components
from han.app.view.fields import View
from han.app.view.visit import Visit

DESK = "desk"  # the main page speaks for the tab, so that only its fragment reruns
_TAB = "tab"


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    found: Visit = st.session_state.visit
    return found


def view() -> View:
    return visit().view


def change(**changes: Any) -> None:
    """Set fields of the view. The text that a new one replaces can be brought back."""
    visit().show(view().replaced(**changes) if "text" in changes else view().changed(**changes))


def message(key: str) -> dict[str, Any]:
    """The last that the tab sent through a component, unless it was meant for an earlier server."""
    sent = (st.session_state.get(key) or {}).get("message") or {}
    return sent if sent.get("token") == visit().token else {}


def listen() -> None:
    actions = [action for key in (_TAB, DESK) for action in message(key).get("actions", [])]
    visit().receive(sorted(actions, key=lambda action: action["id"]))


def answer() -> None:
    """Tell the tab the view. A visit's first answer asks it for the one that it has kept."""
    components.mount("tab", js=["tab.js", "tab-mount.js"])(
        key=_TAB, data=visit().reply(), on_message_change=lambda: None
    )
