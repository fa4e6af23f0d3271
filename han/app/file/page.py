"""The page for a whole file. It imports its libraries only once there is a file to show."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from han.app import models, plain, sidebar
from han.app.file import uploader, waiting
from han.app.file.uploader import keep_uploads

if TYPE_CHECKING:
    from han.app.file.upload import Upload
    from han.explain.classifier import Classifier

__all__ = ["keep_uploads", "page"]


def page() -> None:
    plain.title("Explore a file", "What the reviews say, and every review's verdict.")
    if not (names := sidebar.checkpoints()):
        return
    uploads = uploader.show()
    with st.container():  # so that what follows keeps its place
        if uploads[1:]:
            st.caption(
                plain.markdown(f"{uploads[1].name} stays open below until this file is read.")
            )
    for upload in uploads:
        with st.container(key=upload.key("file")), upload.needs():
            _explore(upload, names)


def _explore(upload: "Upload", names: Sequence[str]) -> None:
    from han.app.file import findings, reading
    from han.app.file.results import Results

    chosen: list[Classifier] = []
    for name in names:
        with plain.refusals():
            chosen.append(models.load(name))
    if reviews := reading.show(upload, chosen, partial(uploader.close, upload)):
        tasks = [upload.predicting(reviews, model) for model in chosen]
        with plain.refusals():
            if tasks and waiting.finished(tasks):
                read = [task.result() for task in tasks]
                findings.show(
                    upload, [Results(reviews, x, upload.label_map(x.model)) for x in read]
                )
