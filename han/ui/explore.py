"""The page for a whole file: choosing it and its columns, and waiting for the models."""

from collections.abc import Sequence
from concurrent.futures import wait
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from han.corpus import ColumnError, open_corpus
from han.errors import HanError
from han.locations import ASSETS
from han.ui import models, plain, sidebar

if TYPE_CHECKING:
    from han.ui.upload import Task, Upload


def page() -> None:
    plain.title(
        "Explore a file", "Every review's verdict, the mistakes, and the words behind them."
    )
    names = sidebar.checkpoints()
    with plain.refusals():
        if names and (upload := _upload()):
            _explore(upload, names)
    sidebar.cards(names)


def _upload() -> "Upload | None":
    from han.analysis.collection import MAX_BYTES, MAX_ROWS

    state = st.session_state
    with st.expander("Open another file") if state.get("upload") else st.container():
        key = f"file-{state.setdefault('uploads', 0)}"
        st.file_uploader(
            "CSV, TSV, JSON, JSON Lines, xlsx, Parquet, or text with one review a line",
            key=key,
            on_change=_receive,
            args=(key,),
        )
        st.caption(
            f"Up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB; text formats may be gzipped. "
            "For more, or for a folder, use `han predict FILE -o results.csv`."
        )
        sample = ASSETS / "sample.csv"
        st.button("Open the sample", on_click=lambda: _open(sample.name, sample.read_bytes()))
        st.caption("The sample is 40 invented reviews, written and labelled by a language model.")
    if problem := state.get("upload_problem"):
        raise HanError(problem)
    upload: Upload | None = state.get("upload")
    return upload


def _receive(key: str) -> None:
    if isinstance(file := st.session_state.get(key), UploadedFile):
        _open(file.name, file.getvalue())
        # It is on disk now, and Streamlit would hold every upload in memory until the visit ends.
        context = get_script_run_ctx()
        if context and hasattr(context.uploaded_file_mgr, "remove_file"):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def _open(name: str, content: bytes) -> None:
    from han.ui.upload import Upload

    state = st.session_state
    state.update(uploads=state.uploads + 1, upload=None, upload_problem="")
    try:
        upload, corpus = Upload(name, content), None
        with suppress(ColumnError):
            corpus = open_corpus(upload.path)
    except HanError as error:
        state.upload_problem = str(error)
        return
    state.upload = upload
    state[f"text-column-{state.uploads}"] = corpus and corpus.text_column
    state[f"label-column-{state.uploads}"] = corpus and corpus.label_column


def _explore(upload: "Upload", names: Sequence[str]) -> None:
    from han.ui import findings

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


def _finished(tasks: Sequence["Task[Any]"]) -> bool:
    """Whether all are done. If not, shows their progress, and reruns the page once they are."""
    if not wait([task.future for task in tasks], timeout=0.3).not_done:
        for task in tasks:
            task.future.result()  # raises its refusal, if it ended in one
        return True
    _progress(tasks)
    return False


@st.fragment(run_every=0.5)
def _progress(tasks: Sequence["Task[Any]"]) -> None:
    if all(task.future.done() for task in tasks):
        st.rerun()
    for task in tasks:
        st.progress(task.share, plain.markdown(task.title))
    st.caption("You can use the other pages meanwhile. The work goes on.")
