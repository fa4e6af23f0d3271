"""The uploaded file as it was read, and the button that starts the first run."""

import streamlit as st

from han.app import plain
from han.app.file import reading, waiting
from han.app.file.upload import Upload
from han.app.train import runs
from han.app.train.dataset import Dataset, read_dataset
from han.app.train.training import Training
from han.data import OptionError
from han.display import counted


def show(upload: Upload) -> None:
    if reviews := reading.show(upload, []):
        job = upload.task("dataset", "Counting labels", lambda _: read_dataset(reviews.corpus))
        try:
            if waiting.finished([job]):
                _offer(upload, job.result())
        except OptionError as error:
            st.error(reading.worded(error.note))


def _offer(upload: Upload, dataset: Dataset) -> None:
    usable, held_out = sum(dataset.sizes.values()), len(dataset.held_out)
    sizes = (
        f"<li><b>{plain.html(name)}</b>: {counted(rows, 'row')}</li>"
        for name, rows in dataset.sizes.items()
    )
    st.html(f'<ul class="label-sizes">{"".join(sizes)}</ul>')
    if skipped := len(dataset.rows) - usable:
        lines = [f"{counted(skipped, 'row')} can't be used.", *dataset.skipped]
        st.warning(plain.markdown(" ".join(lines)))
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.button(
        "Train",
        type="primary",
        icon=":material/play_arrow:",
        on_click=_train,
        args=(upload, dataset),
    )
    bar.caption(
        f"The model learns from {counted(usable - held_out, 'row')}, and is scored on the other "
        f"{held_out:,}."
    )


@plain.refusals()
def _train(upload: Upload, dataset: Dataset) -> None:
    Training(upload.item).begin(dataset)
    runs.start(upload.item)
