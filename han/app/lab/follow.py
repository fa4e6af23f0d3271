"""Follow a word: each equation beside its numbers."""

import streamlit as st

from han.app import tasks
from han.app.lab import panel
from han.app.lab.data import Specimen
from han.locations import asset


def show(specimen: Specimen) -> None:
    panel.cautions(specimen)
    _steps(specimen)
    st.container(width=800).markdown(asset("lab/follow.md"))


@st.fragment
def _steps(specimen: Specimen) -> None:
    asked = panel.request("follow", specimen)
    with tasks.paused():
        data = specimen.steps(asked.get("sentence", 0), asked.get("word", 0))
    panel.draw("follow", specimen, data, scripts=["lab/steps.js", "lab/figures.js"])
