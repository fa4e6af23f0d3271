"""The page for a whole file: choosing it and its columns, and waiting for the models."""

from collections.abc import Sequence
from concurrent.futures import wait
from typing import TYPE_CHECKING, Any

import streamlit as st

from han.analysis.tasks import Task
from han.errors import HanError
from han.ui import models, plain, sidebar
from han.ui.file import uploader

if TYPE_CHECKING:
    from han.analysis.upload import Upload


def page() -> None:
    plain.title(
        "Explore a file", "Every review's verdict, the mistakes, and the words behind them."
    )
    names = sidebar.checkpoints()
    with plain.refusals():
        if names and (upload := uploader.upload()):
            _explore(upload, names)


def _explore(upload: "Upload", names: Sequence[str]) -> None:
    from han.ui.file import findings

    bar = st.container(horizontal=True, vertical_alignment="bottom")
    text, label = (
        bar.selectbox(
            f"{kind.capitalize()} column",
            upload.columns,
            index=None,
            key=f"{kind}-column-{st.session_state.uploads}",
            placeholder=placeholder,
            width=220,
            persist_state="session",
        )
        for kind, placeholder in (("text", "Choose one"), ("label", "None"))
    )
    if text is None:
        st.info("It isn't clear which column holds the reviews. Choose the text column.")
        return
    if label == text:
        raise HanError("One column can't be both the text and the label. Choose another.")
    run = upload.run_on(text, label)
    if _finished([run.reading]):
        tasks = []
        for name in names:
            with plain.refusals():
                tasks.append(run.predictions(models.load(name)))
        if tasks and _finished(tasks):
            findings.show([task.future.result() for task in tasks], bar)


def _finished(tasks: Sequence[Task[Any]]) -> bool:
    """Whether all are done. If not, shows their progress, and reruns the page once they are."""
    if not wait([task.future for task in tasks], timeout=0.3).not_done:
        for task in tasks:
            task.future.result()  # raises its refusal, if it ended in one
        return True
    _progress(tasks)
    return False


@st.fragment(run_every=0.5)
def _progress(tasks: Sequence[Task[Any]]) -> None:
    if all(task.future.done() for task in tasks):
        st.rerun()
    for task in tasks:
        st.progress(task.share, plain.markdown(task.title))
    st.caption("You can use the other pages meanwhile. The work goes on.")
