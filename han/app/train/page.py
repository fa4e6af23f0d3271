"""The Train page. It imports late, so that the first page need not wait."""

import streamlit as st

from han.app import plain
from han.app.file import kept
from han.app.train import limits
from han.app.workspace import Item

_TAKEN = (
    f"Each row needs a text and a label: from {limits.FEWEST_ROWS} to {limits.MOST_ROWS:,} rows, "
    f"and a few hundred for a useful model. The server trains {limits.RUNS_AT_ONCE} models at a "
    f"time, each for up to {limits.MOST_MINUTES} minutes. For more, use `han train`."
)


def page() -> None:
    plain.title("Train your own", "From a labelled file to a model, and what is wrong with both.")
    if not limits.switched_on():
        st.info("Training is switched off on this server. `han train` does it on your own machine.")
        return
    with plain.refusals():
        if item := kept.show(_TAKEN):
            with st.container(key=f"train-{item.id}"):
                kept.heading(item)
                _file(item)


def _file(item: Item) -> None:
    from han.app.file.upload import opened
    from han.app.train import opening, overview
    from han.app.train.training import Training

    upload = opened(item, need_labels=True)
    with upload.needs(), plain.refusals():
        if dataset := Training(item).dataset():
            overview.show(upload, dataset)
        else:
            opening.show(upload)
