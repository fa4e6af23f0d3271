"""Change the attention, and see whether the verdict moves."""

import streamlit as st

from han.app import plain, tasks
from han.app.lab import panel
from han.app.lab.data import Specimen, survival_line
from han.checkpoint import card
from han.explanation import Explanation
from han.locations import asset


def show(specimen: Specimen) -> None:
    specimen.model.require_attention()
    panel.cautions(specimen)
    latest = [specimen.result]  # the button stays out of the fragment, which reruns in a drag
    _weights(specimen, latest)
    st.download_button(
        "Save your attention as SVG", lambda: latest[0].to_svg(), "attention.svg", on_click="ignore"
    )
    model, (papers, limits, method) = specimen.model, asset("lab/change.md").split("\n---\n")
    with st.container(width=800):
        st.header("Does the attention matter?")
        if line := survival_line(model):
            st.markdown(f"**{plain.markdown(line)}**")
        else:
            st.caption(
                f"To measure how often the verdict of {plain.markdown(model.name)} survives, "
                "run `han evaluate FILE --explanations --record` on it."
            )
        st.markdown(papers)
        st.markdown(limits)
        if rows := card.explanation_table(model.card):
            st.markdown(method)
            plain.table(rows)


@st.fragment
def _weights(specimen: Specimen, latest: list[Explanation]) -> None:
    edits = panel.request("change", specimen)
    with plain.refusals(), tasks.paused():
        after = latest[0] = specimen.edited(edits.get("sentences"), edits.get("words", {}))
        data = {"sentences": specimen.sentences, "edits": edits, "identity": specimen.identity}
        panel.draw("change", specimen, data | specimen.outcome(after))
