"""Taking in a visitor's file."""

from contextlib import suppress
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from han.corpus import ColumnError, open_corpus
from han.errors import HanError
from han.locations import ASSETS

if TYPE_CHECKING:
    from han.analysis.upload import Upload


def upload() -> "Upload | None":
    from han.analysis.reviews import MAX_BYTES, MAX_ROWS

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
    from han.analysis.upload import Upload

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
