"""How it works: the architecture, the equations, and what attention does and does not tell."""

import streamlit as st

from han.analysis import card
from han.locations import asset
from han.ui import models, plain, sidebar


def page() -> None:
    plain.title("How it works", "Words make sentences, and sentences make a verdict.")
    names = sidebar.checkpoints()
    opening, model, limits = asset("how.md").split("\n---\n")
    with st.container(key="prose"):
        st.markdown(opening)
        st.image(asset("architecture.svg"), "Thicker lines are larger weights. These are made up.")
        st.markdown(model)
        st.markdown(limits)
        for name in names:
            with plain.refusals():
                _measured(name)


def _measured(name: str) -> None:
    st.subheader(f"Measured for {plain.markdown(name)}")
    if rows := card.explanation_table(models.load(name).card):
        plain.table(rows)
    else:
        st.caption("Not measured yet. Run `han evaluate FILE --explanations --record` on it.")
