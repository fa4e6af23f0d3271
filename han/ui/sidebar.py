"""The sidebar: which checkpoints, how to shade, and their cards."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import streamlit as st

from han import checkpoint
from han.analysis import card
from han.errors import HanError
from han.explanation import MOST_CHECKPOINTS
from han.explanation.drawing import SCALES, SHADINGS, Options
from han.ui import models, plain

_SHADINGS = {
    "paper": "Attention, as in the paper",
    "word": "Attention within each sentence",
    "effect": "Effect on the verdict",
    "difference": "Difference between the two",
}
_SHADING_HELP = r"""
- **As in the paper**: $\sqrt{p_s}\,p_w$, so a strong word in a weak sentence still shows.
- **Within each sentence**: plain $p_w$.
- **Effect**: how a label's probability changes when the word is left out.
- **Difference**: which of two checkpoints attends to the word more.
"""
_SCALES = {"document": "This text", "absolute": "Absolute"}


def checkpoints(compare: bool = True) -> list[str]:
    """The chosen names; none where no checkpoint is installed."""
    names, state = list(checkpoint.available()), st.session_state
    if not names:
        st.error("There are no checkpoints. Make one with `han train`, and put it in checkpoints/.")
        return []
    if state.get("checkpoint") not in names:
        state.checkpoint = names[0]
    first = st.sidebar.radio(
        "Checkpoint", names, format_func=plain.markdown, key="checkpoint", persist_state="session"
    )
    if not compare:
        return [first]
    others = [name for name in names if name != first]
    state.others = [name for name in state.get("others", []) if name in others]
    chosen = st.sidebar.multiselect(
        "Compare with",
        others,
        key="others",
        max_selections=MOST_CHECKPOINTS - 1,
        select_all=False,
        placeholder="Up to three more",
        persist_state="session",
    )
    return [first, *chosen]


def shading(count: int) -> Options:
    choices = [name for name in SHADINGS if name != "difference" or count == 2]
    if st.session_state.get("shading") not in choices:
        st.session_state.shading = choices[0]
    kind = st.sidebar.radio(
        "Shading",
        choices,
        format_func=_SHADINGS.__getitem__,
        key="shading",
        help=_SHADING_HELP,
        persist_state="session",
    )
    scale = st.sidebar.radio(
        "Colour scale",
        SCALES,
        format_func=_SCALES.__getitem__,
        key="scale",
        horizontal=True,
        help="The paper's colours are absolute, which leaves a long review nearly white.",
        persist_state="session",
    )
    return Options(shading=kind, scale=scale)


def cards(names: Sequence[str]) -> None:
    """Drawn last, so that they never keep the heatmap waiting."""
    for name in names:
        with suppress(HanError):  # the page has said why it can't be loaded
            details = models.load(name).card
            with st.sidebar.expander(f"About {plain.markdown(name)}", expanded=len(names) == 1):
                _card(details)


def _card(details: dict[str, Any]) -> None:
    from han.analysis import charts

    facts = [("", str(details.get("about", ""))), *card.facts(details)]
    items = "".join(f"<dt>{heading}</dt><dd>{plain.html(text)}</dd>" for heading, text in facts)
    st.html(f'<dl class="facts">{items}</dl>')
    if curve := card.optional(lambda: charts.learning_curve(details["curve"])):
        st.altair_chart(curve, alt="The learning curve")
    if rows := card.explanation_table(details):
        plain.table(rows)
    if commands := card.commands(details):
        st.code("\n".join(commands), language=None)
