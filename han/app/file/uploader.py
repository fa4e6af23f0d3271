"""Taking in a visitor's file, and letting go of it."""

from typing import TYPE_CHECKING

import streamlit as st
from streamlit.typing import UploadedFile

from han.app import components, plain
from han.app.file.limits import MAX_BYTES, MAX_ROWS
from han.locations import ASSETS

if TYPE_CHECKING:
    from han.app.file.upload import Upload
    from han.app.file.uploads import Uploads

_FORMATS = "CSV, TSV, JSON, JSON Lines, xlsx, Parquet, or text with one review a line"


def show() -> list["Upload"]:
    """The uploader. Gives the files that are open."""
    from han.corpus import SUFFIXES

    _receive(st.session_state.get("file"))
    if opened := st.session_state.get("uploads", []):
        opened.settle()
    title = "Open another file"
    with st.expander(title, key=opened[0].key("another")) if opened else st.container():
        if file := st.file_uploader(_FORMATS, [*SUFFIXES, "gz", "zip"], key="file"):
            components.mount("uploaded", js=["uploaded.js"])(
                key=f"uploaded-{file.file_id}", data={"name": file.name}
            )
        st.caption(
            f"Up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB, also in a gzip or a zip. "
            "For more, use `han report FILE` or `han predict FILE -o results.csv`."
        )
        sample = ASSETS / "sample.csv"
        st.button("Open the sample", on_click=lambda: _open(sample.name, sample.read_bytes()))
        st.caption("The sample is 40 invented reviews, written and labelled by a language model.")
    return list(opened)


def _receive(file: UploadedFile | None) -> None:
    if file and file.file_id != st.session_state.get("received"):
        _open(file.name, file.getvalue(), file.file_id)


def _open(name: str, content: bytes, file_id: str = "") -> None:
    from han.app.file.uploads import Uploads

    state = st.session_state  # any use of it may end the run, so the id is noted last
    try:
        state.setdefault("uploads", Uploads()).add(name, content)
    except OSError as error:
        st.error(plain.markdown(f"The server can't store {name}: {error.strerror}."))
    keep_uploads()
    state.received = file_id or state.get("received")


def close(upload: "Upload") -> None:
    st.session_state.uploads.close(upload)


def keep_uploads() -> None:
    """Call on every page: a visitor who has reconnected is still here."""
    if kept := st.session_state.get("uploads"):
        _while_connected(kept)


@st.cache_resource(scope="session", on_release=lambda kept: kept.leave(), show_spinner=False)
def _while_connected(_kept: "Uploads") -> "Uploads":
    _kept.stay()
    return _kept
