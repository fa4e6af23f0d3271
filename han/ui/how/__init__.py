"""The attention lab: the equations, live, on the visitor's own review."""

import streamlit as st

from han.ui import models, plain, sidebar, tab


def page() -> None:
    plain.title("Attention lab", "How it works, with your review's own numbers.")
    names = sidebar.checkpoints(compare=False)
    _review_box()
    view = tab.view()
    if not names:
        return
    with plain.refusals():
        model = models.load(names[0])

        from han.analysis.lab import Specimen
        from han.ui.how import change, follow, learn

        specimen = Specimen(model, models.explain(model, view.text, view.struck))
        parts = {
            "Follow a word": follow.show,
            "Change the attention": change.show,
            "Watch it learn": learn.show,
        }
        places = st.tabs(list(parts), key="lab-part", on_change="rerun")
        for place, show in zip(places, parts.values(), strict=True):
            if place.open:
                with place, plain.refusals():
                    show(specimen)


def _review_box() -> None:
    if st.session_state.get("lab-text") != (text := tab.view().text):
        st.session_state["lab-text"] = text
    st.sidebar.text_area(
        "Review",
        key="lab-text",
        height=220,
        on_change=lambda: tab.change(text=st.session_state["lab-text"]),
    )
