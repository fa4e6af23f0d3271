"""The Train page. It imports its libraries only once there is a file to show."""

import streamlit as st

from han.app import plain, visitor
from han.app.train import limits


def page() -> None:
    plain.title("Train your own", "From a labelled file to a model, and what is wrong with both.")
    if not limits.switched_on():
        st.info("Training is switched off on this server. `han train` does it on your own machine.")
    elif (visitor.folder() / "train").exists():
        from han.app.train import overview

        overview.show()
    elif upload := st.session_state.get("train-upload"):
        from han.app.train import opening

        opening.show(upload)
    else:
        _uploader()


def _uploader() -> None:
    from han.data import SUFFIXES

    st.file_uploader(
        "A file with a text and a label in each row: CSV, TSV, JSON, xlsx or Parquet",
        [*SUFFIXES, "gz", "zip"],
        key="train-file",
        on_change=_receive,
        max_upload_size=limits.MOST_MEGABYTES,
    )
    st.caption(
        f"From {limits.FEWEST_ROWS} to {limits.MOST_ROWS:,} rows; a useful model needs a few "
        f"hundred. The server trains {limits.RUNS_AT_ONCE} models at a time, each for up to "
        f"{limits.MOST_MINUTES} minutes. For more, use `han train`."
    )
    st.caption(
        f"Your file and your last {limits.MODELS_KEPT} models are shown to this browser alone. "
        f"They are deleted {visitor.KEPT_HOURS} hours after your last visit, or when the server "
        "stops, so download what you want to keep."
    )


def _receive() -> None:
    from han.app.file.upload import Upload

    if file := st.session_state["train-file"]:
        st.session_state["train-upload"] = Upload(file.name, file.getvalue(), need_labels=True)
