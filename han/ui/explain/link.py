"""Share links: /?text=…&checkpoint=yelp&checkpoint=imdb&shading=…&scale=…"""

from collections.abc import Sequence
from urllib.parse import urlencode

import streamlit as st

from han import checkpoint, labels
from han.display import valid
from han.explanation import MOST_CHECKPOINTS
from han.explanation.drawing import SCALES, SHADINGS, Options
from han.ui import plain

LONGEST = 8000  # characters; common proxies refuse longer addresses

Query = dict[str, list[str]]


def open_once() -> None:
    """Start a visit in the state that its address gives."""
    state, query = st.session_state, st.query_params
    if "link_problems" in state:
        return
    state.link_problems = problems = list[str]()
    if "text" in query:
        state.text = query["text"]
    listed, asked = checkpoint.available(), list(dict.fromkeys(query.get_all("checkpoint")))
    if unknown := [name for name in asked if name not in listed]:
        problems.append(
            f"This link names an unknown checkpoint: {labels.listing(unknown)}. "
            f"The ones here are {labels.listing(list(listed))}."
        )
    if names := [name for name in asked if name in listed]:
        state.checkpoint, state.others = names[0], names[1:MOST_CHECKPOINTS]
    if len(names) > MOST_CHECKPOINTS:
        problems.append("This link names more than four checkpoints. The first four are shown.")
    for setting, choices in (("shading", SHADINGS), ("scale", SCALES)):
        value = query.get(setting, choices[0])
        if value in choices and (value != "difference" or len(names) == 2):
            state[setting] = value
        else:
            problems.append(
                f"This link's {setting}, {labels.listing([value])}, can't be used here."
            )


def describe(text: str, names: Sequence[str], options: Options) -> Query:
    settings = {"shading": [options["shading"]], "scale": [options["scale"]]}
    return {"text": [valid(text)], "checkpoint": list(names)} | settings


def keep_true(view: Query) -> None:
    """Show what was wrong with the link, and empty the address once it is out of date."""
    state = st.session_state
    if state.setdefault("linked_view", view) != view:
        state.linked_view, state.link_problems = view, []
        if st.query_params:
            st.query_params.clear()
    for problem in state.link_problems:
        st.warning(plain.markdown(problem))


def share(view: Query) -> None:
    address = f"{st.context.url or ''}?{urlencode(view, doseq=True)}"
    if len(address) > LONGEST:
        st.warning(
            f"This text is too long for a link: the address would have {len(address):,} "
            f"characters, and the limit is {LONGEST:,}. Download the HTML and send that."
        )
        return
    st.query_params.from_dict(view)
    st.code(address, language=None)
    st.caption("The link holds the text itself, so anyone who has it can read the review.")
