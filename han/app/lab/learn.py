"""Watch it learn: the visitor's review, as each snapshot of a training run reads it."""

import streamlit as st

from han.app import plain
from han.app.lab import panel, snapshots
from han.app.lab.data import Specimen
from han.errors import HanError
from han.locations import asset


def show(specimen: Specimen) -> None:
    own = snapshots.run_of(specimen.model.path)
    if not (run := own or snapshots.run_of(snapshots.BUNDLED)):
        raise HanError("There are no snapshots. Make some with `han train --snapshots`.")
    key = specimen.identity, run
    if st.session_state.get("lab-frames", (None,))[0] != key:
        with st.spinner("Reading the review with each snapshot"):
            st.session_state["lab-frames"] = key, specimen.frames(run)
    data = {"frames": st.session_state["lab-frames"][1], "run": run.name}
    panel.draw("learn", specimen, data, scripts=["heatmap.js"])
    with st.container(width=800):
        if not own:
            st.caption(
                f"{plain.markdown(specimen.model.name)} has no snapshots beside it, so this is "
                "a small bundled run on English reviews of clothing."
            )
        st.markdown(asset("lab/learn.md"))
