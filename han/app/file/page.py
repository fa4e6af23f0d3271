"""The page for a whole file. It imports late, so that the first page need not wait."""

from collections.abc import Sequence

import streamlit as st

from han.app import models, plain, sidebar
from han.app.file import kept, waiting
from han.app.workspace import Item


def page() -> None:
    plain.title("Explore a file", "What the reviews say, and every review's verdict.")
    with plain.refusals():
        if (names := sidebar.checkpoints()) and (item := kept.show()):
            with st.container(key=f"file-{item.id}"):
                kept.heading(item)
                _explore(item, names)


def _explore(item: Item, names: Sequence[str]) -> None:
    from han.app.file import findings, reading
    from han.app.file.results import Results
    from han.app.file.upload import opened

    upload, chosen = opened(item), []
    for name in names:
        with plain.refusals():
            chosen.append(models.load(name))
    with upload.needs(), plain.refusals():
        if reviews := reading.show(upload, chosen):
            jobs = [upload.predicting(reviews, model) for model in chosen]
            with st.container(), plain.refusals():
                waiting.finished(jobs)
            # A slow model holds up no other, and neither does one that fails.
            read = [job.result() for job in jobs if job.done and not job.future.exception()]
            if runs := [Results(reviews, each, upload.label_map(each.model)) for each in read]:
                findings.show(upload, runs, with_report=runs[0].model.name == chosen[0].name)
