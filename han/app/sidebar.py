"""The sidebar: which checkpoints, and how to shade. Its widgets only show and change the view."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from secrets import token_hex
from typing import Any

import streamlit as st

from han import checkpoint
from han.app import cards, plain, tab
from han.app.view.fields import View
from han.checkpoint import card
from han.errors import HanError
from han.explanation import MOST_CHECKPOINTS
from han.explanation.drawing import SCALES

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
_CHOICES: dict[str, Callable[[View, Any], View]] = {
    "others": lambda view, names: view.changed(checkpoints=(view.checkpoints[0], *names)),
    "checkpoint": View.led_by,
    "shading": lambda view, name: view.changed(shading=name),
    "scale": lambda view, name: view.changed(scale=name),
}


def listen() -> None:
    """Take in each widget that differs from how it was drawn. A callback may be cut short."""
    state, visit = st.session_state, tab.visit()
    drawn = state.setdefault("drawn", {})
    for name, chosen in _CHOICES.items():
        if name in drawn:
            key, shown = drawn[name]
            if (value := state.get(key, shown)) != shown:
                visit.show(chosen(visit.view, value))
                drawn[name] = key, value


def _key(name: str, value: object) -> str:
    """For a widget whose default is `value`. One that holds another is made anew.

    A value that is set through the session's state is lost if a click cuts that run short.
    """
    drawn: dict[str, tuple[str, object]] = st.session_state.drawn
    if name not in drawn or drawn[name][1] != value:
        drawn[name] = f"{name}-{token_hex(4)}", value
    return drawn[name][0]


def _radio(name: str, title: str, choices: Sequence[str], value: str, **looks: Any) -> None:
    st.sidebar.radio(title, choices, choices.index(value), key=_key(name, value), **looks)


def checkpoints(compare: bool = True, disabled: bool = False) -> list[str]:
    """The chosen names; none where no checkpoint is installed. One whose file is gone stays."""
    chosen = list(tab.view().checkpoints)
    if not chosen:
        st.error("There are no checkpoints. Make one with `han train`, and put it in checkpoints/.")
        return []
    names = list(dict.fromkeys([*checkpoint.available(), *chosen]))
    _radio(
        "checkpoint", "Checkpoint", names, chosen[0], format_func=plain.markdown, disabled=disabled
    )
    line = ""
    with suppress(HanError):  # the page says why it can't be read
        line = card.summary(cards.read(chosen[0])[1])
    st.sidebar.html(f'<p class="card-line">{plain.html(line)}</p>')
    if not compare:
        return chosen[:1]
    st.sidebar.multiselect(
        "Compare with",
        [name for name in names if name != chosen[0]],
        default=chosen[1:],
        key=_key("others", chosen[1:]),
        max_selections=MOST_CHECKPOINTS - 1,
        select_all=False,
        placeholder="Up to three more",
        disabled=disabled,
    )
    return chosen


def shading() -> None:
    view = tab.view()
    _radio(
        "shading",
        "Shading",
        view.shadings,
        view.shown_shading,
        format_func=_SHADINGS.__getitem__,
        help=_SHADING_HELP,
    )
    _radio(
        "scale",
        "Colour scale",
        SCALES,
        view.scale,
        format_func=_SCALES.__getitem__,
        horizontal=True,
        help="The paper's colours are absolute, which leaves a long review nearly white.",
    )


def shown(view: View) -> object:
    """All that the sidebar shows of a view."""
    return view.checkpoints, view.shown_shading, view.shadings, view.scale, bool(view.saved)
