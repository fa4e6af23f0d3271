"""The main page: one review, under one checkpoint or several.

It is one component, the desk (assets/desk.*), so that what is typed and what is clicked reach the
server in order, and the browser has one element to redraw.
"""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from han.app import cards, components, models, plain, sidebar, tab, tasks
from han.app.explain import answer, downloads
from han.app.view import saved
from han.app.view.picture import Picture, compose


def page() -> None:
    plain.title(
        "What did the model read?", "Paste a review to see its verdict, and where it looked."
    )
    view = tab.view()
    if not tab.visit().applied:
        st.sidebar.space()  # holds its place
    elif sidebar.checkpoints(disabled=bool(view.saved)) or view.saved:
        sidebar.shading()
    _desk(sidebar.shown(view), st.container(key="working").empty())


@st.fragment  # a new text or a click reruns only this
def _desk(in_sidebar: object, progress: DeltaGenerator) -> None:
    tab.listen()
    if sidebar.shown(tab.view()) != in_sidebar:
        st.rerun()
    with progress, tasks.paused():
        content = _content() if tab.visit().applied else None
    scripts = ["tab.js", "heatmap.js", "desk.js"]
    components.mount("desk", js=scripts, html="desk.html", isolated=False)(
        key=tab.DESK,
        data={"reply": tab.visit().reply(), "content": content},
        on_message_change=lambda: None,
    )


def _content() -> dict[str, Any]:
    examples = cards.examples(next(iter(tab.view().checkpoints), ""))
    picture = _picture(list(examples.values()))
    view = tab.view()
    return {
        "examples": list(examples.items()),
        "notices": answer.notices(view, picture, tab.visit().notices),
        "largest": saved.MAX_BYTES,
        "offer": models.reader_of(view.text) if picture.unread and not view.saved else None,
        "answer": answer.drawn(view, picture) if picture.results else None,
        **downloads.offered(view, picture, tab.message(tab.DESK).get("wanted", [])),
    }


def _picture(examples: list[str]) -> Picture:
    """Another checkpoint's example gives way to this one's own, if it can't be read."""
    view = tab.view()
    picture = compose(view, models)
    if picture.unread and view.example and view.text not in examples:
        tab.visit().show(view.changed(text=examples[0], example=True))
        return compose(tab.view(), models)
    return picture
