"""The attention lab: the equations, live, on the visitor's own review."""

from secrets import token_hex

import streamlit as st

from han.app import models, plain, sidebar, tab


def page() -> None:
    plain.title("Attention lab", "How it works, with your review's own numbers.")
    names = sidebar.checkpoints(compare=False)
    _review_box()
    view = tab.view()
    if not names:
        return
    with plain.refusals():
        model = models.load(names[0])

        from han.app.lab import change, follow, learn
        from han.app.lab.data import Specimen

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
    """A box that holds another text than the view's is made anew, as the sidebar's widgets are."""
    state, text = st.session_state, tab.view().text
    if state.get(state.setdefault("lab-box", "lab-text"), text) != text:
        state["lab-box"] = f"lab-text-{token_hex(4)}"
    key = state["lab-box"]
    st.sidebar.text_area(
        "Review", text, height=220, key=key, on_change=lambda: tab.change(text=state[key])
    )
