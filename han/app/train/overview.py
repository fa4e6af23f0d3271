"""A file that has been trained on: the run in progress, or the latest model and its scores."""

from functools import cache, partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from han.app import charts, models, plain
from han.app.explain import page as explain
from han.app.file import kept
from han.app.file.upload import Upload
from han.app.train import faults, heatmaps, runs
from han.app.train.dataset import Corrections, Dataset
from han.app.train.training import Result, Training
from han.app.workspace import Item
from han.display import counted

_STAGES = {
    "wait": "Waiting for other visitors' runs to end",
    "prepare": "Reading the rows, and making word vectors",
    "download": "Downloading the general encoder, once",
    "train": "Training",
    "audit": "Looking for wrong labels and giveaway phrases",
}


def show(upload: Upload, dataset: Dataset) -> None:
    training, run = Training(upload.item), runs.latest(upload.item)
    if run and not run.error:
        _progress(upload.item)
        return
    result = training.result()
    trained = training.models(result) if result else []
    with st.container(key="train-done"):
        plain.warnings([run.error] if run else [])
        if result and trained and trained[0].id == result.models[0]:
            _result(upload, dataset, result, trained)
        else:
            with st.container(horizontal=True, vertical_alignment="center"):
                _train_button(upload.item, "Train")
                st.markdown(_in_words(training.corrections()), width="content")
                _corrected_file(training, dataset)


@st.fragment(run_every=0.7)
def _progress(item: Item) -> None:
    if not (status := runs.latest(item)) or status.error:
        st.rerun()
    st.progress(min(status.share, 1.0), _STAGES[status.stage])
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.button(
        "Stop",
        key="train-stop",
        icon=":material/stop:",
        on_click=plain.refusals()(runs.stop),
        args=[item],
    )
    keeps = "Stop keeps the model as it stands. " if status.curve else ""
    bar.caption(f"{keeps}You can use the other pages, or close this one. The run goes on.")
    if status.curve:
        st.vega_lite_chart(pd.DataFrame(status.curve), _curve_spec())


@cache
def _curve_spec() -> dict[str, Any]:
    """Made once: Altair checks each chart against its schema, and other visitors would wait."""
    spec = charts.learning_curve([]).properties(height=300).to_dict()
    return {key: value for key, value in spec.items() if key not in ("data", "datasets", "config")}


def _train_button(item: Item, title: str) -> None:
    start = plain.refusals()(runs.start)
    st.button(title, type="primary", icon=":material/play_arrow:", on_click=start, args=[item])


def _result(upload: Upload, dataset: Dataset, result: Result, trained: list[Item]) -> None:
    training = Training(upload.item)
    model, corrections = models.load(trained[0].name), training.corrections()
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader(plain.markdown(model.name))
        plain.table(result.summary.table())
        st.markdown(plain.markdown(result.summary.conclusion()))
    right.altair_chart(charts.learning_curve(result.curve))
    st.caption(plain.markdown(" ".join(result.notes)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Try your own text", icon=":material/edit:"):
            page = st.Page(explain.page, url_path="explain", default=True)
            st.switch_page(page, query_params={"checkpoint": model.name})
        kept.offer_model(trained[0], "Checkpoint")
        _corrected_file(training, dataset)

    if result.audit and result.audit.phrases:
        st.warning("This model leans on a giveaway phrase. See “Find what is wrong”.")
    compared = len(trained) > 1
    titles = ["Is it better?"] * compared + ["Heatmaps", "Find what is wrong"]
    *first, shown, audited = st.tabs(titles, key=f"train-tab-{model.name}", on_change="rerun")
    if compared and first[0].open:
        with first[0]:
            heatmaps.comparison(upload, dataset, result, model, trained[1:])
    if shown.open:
        with shown:
            heatmaps.held_out(upload, dataset, result, model)
    if audited.open:
        with audited:
            faults.show(training, dataset, result, model)
    if corrections != result.corrections or result.stopped:
        with (
            st.bottom,
            st.container(key="train-again", horizontal=True, vertical_alignment="center"),
        ):
            _train_button(upload.item, "Train again")
            st.markdown(_in_words(corrections), width="content")


def _corrected_file(training: Training, dataset: Dataset) -> None:
    if (corrections := training.corrections()) != Corrections():
        name = f"{PurePath(dataset.name).stem}-corrected.csv"
        kept.offer("Corrected file", name, partial(dataset.corrected_csv, corrections))
    with st.popover("Start over", type="tertiary"):
        st.write("To train on other columns. This deletes your corrections. Your models stay.")
        st.button("Delete them and start over", on_click=plain.refusals()(training.start_over))


def _in_words(corrections: Corrections) -> str:
    dropped = list(corrections.labels.values()).count("")
    parts = [
        (len(corrections.labels) - dropped, "label", "changed"),
        (dropped, "label", "dropped"),
        (len(corrections.phrases), "phrase", "struck"),
    ]
    made = ", ".join(f"{counted(number, noun)} {verb}" for number, noun, verb in parts if number)
    return f"with {made or 'no corrections'}"
