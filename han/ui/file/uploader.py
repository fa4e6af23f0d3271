"""Taking in a visitor's file, and letting go of it."""

from typing import TYPE_CHECKING

import streamlit as st
from streamlit.typing import UploadedFile

from han.corpus import SUFFIXES
from han.errors import HanError
from han.locations import ASSETS
from han.ui import plain

if TYPE_CHECKING:
    from han.analysis.upload import Upload
    from han.analysis.uploads import Uploads

_FORMATS = "CSV, TSV, JSON, JSON Lines, xlsx, Parquet, or text with one review a line"


def show() -> list["Upload"]:
    """The uploader. Gives the files that are open."""
    from han.analysis.reviews import MAX_BYTES, MAX_ROWS

    place = st.container()
    with plain.refusals():
        _receive(st.session_state.get("file"))
        uploads().settle()
    title = "Open another file"
    with place.expander(title, key=uploads()[0].key("another")) if uploads() else place:
        st.file_uploader(_FORMATS, [*SUFFIXES, "gz", "zip"], key="file")
        st.caption(
            f"Up to {MAX_ROWS:,} reviews and {MAX_BYTES // 10**6} MB, also in a gzip or a zip. "
            "For more, use `han report FILE` or `han predict FILE -o results.csv`."
        )
        sample = ASSETS / "sample.csv"
        st.button("Open the sample", on_click=lambda: _open(sample.name, sample.read_bytes()))
        st.caption("The sample is 40 invented reviews, written and labelled by a language model.")
    return list(uploads())


def uploads() -> "Uploads":
    from han.analysis.uploads import Uploads

    found: Uploads = st.session_state.setdefault("uploads", Uploads())
    return found


def _receive(file: UploadedFile | None) -> None:
    if file and file.file_id != st.session_state.get("received"):
        st.session_state.received = file.file_id
        _open(file.name, file.getvalue())


def _open(name: str, content: bytes) -> None:
    try:
        uploads().add(name, content)
    except OSError as error:
        raise HanError(f"The server can't store {name}: {error.strerror}.") from error
    keep_uploads()


def keep_uploads() -> None:
    """Call on every page: a visitor who has reconnected is still here."""
    if kept := st.session_state.get("uploads"):
        _while_connected(kept)


@st.cache_resource(scope="session", on_release=lambda kept: kept.leave(), show_spinner=False)
def _while_connected(_kept: "Uploads") -> "Uploads":
    _kept.stay()
    return _kept
