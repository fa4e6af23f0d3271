"""Taking in a visitor's file, and letting go of it."""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.typing import UploadedFile

from han.app import components, plain, visitor
from han.app.file.limits import KEPT_MINUTES, MAX_BYTES, MAX_ROWS
from han.app.file.uploads import Uploads
from han.locations import ASSETS

if TYPE_CHECKING:
    from han.app.file.upload import Upload

_FORMATS = "CSV, TSV, JSON, a workbook, Parquet, or text with one review a line"
_UPLOADED = Path(__file__).with_name("uploaded.js")


def show() -> list["Upload"]:
    """The uploader. Gives the files that are open."""
    from han.data import SUFFIXES

    state = st.session_state
    if "uploads" not in state:
        state.uploads = Uploads(visitor.key())
        state.uploads.take_over()
    keep_uploads()
    _receive(state.get("file"))
    state.uploads.settle()
    opened: list[Upload] = list(state.uploads.files)
    title = "Open another file"
    with st.expander(title, key=opened[0].key("another")) if opened else st.container():
        if file := st.file_uploader(_FORMATS, [*SUFFIXES, "gz", "zip"], key="file"):
            components.component(_UPLOADED)(key=f"uploaded-{file.file_id}", data=file.name)
        st.caption(
            f"Up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB, also in a gzip or a zip. "
            "For more, use `han report FILE` or `han predict FILE -o results.csv`. "
            f"A file is deleted when you close it, or {KEPT_MINUTES} minutes after you leave."
        )
        sample = ASSETS / "sample.csv"
        st.button("Open the sample", on_click=lambda: _open(sample.name, sample.read_bytes()))
        st.caption("The sample is 40 invented reviews, written and labelled by a language model.")
    return opened


def _receive(file: UploadedFile | None) -> None:
    if file and file.file_id != st.session_state.get("received"):
        _open(file.name, file.getvalue(), file.file_id)


def _open(name: str, content: bytes, file_id: str = "") -> None:
    from han.app.file.upload import Upload

    state = st.session_state  # any use of it may end the run, so the id is noted last
    try:
        state.uploads.add(Upload(name, content))
    except OSError as error:
        st.error(plain.markdown(f"The server can't store {name}: {error.strerror}."))
    state.received = file_id or state.get("received")


def close(upload: "Upload") -> None:
    st.session_state.uploads.close(upload)


def keep_uploads() -> None:
    """Call on every page: a visitor who has reconnected is still here."""
    if kept := st.session_state.get("uploads"):
        _while_connected(kept)


@st.cache_resource(scope="session", on_release=lambda kept: kept.leave(), show_spinner=False)
def _while_connected(_kept: Uploads) -> Uploads:
    _kept.stay()
    return _kept
