"""A file that has been trained on: the run in progress, or the latest model and its scores."""

from functools import cache, partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from han.app import charts, models, plain, visitor
from han.app.explain import page as explain
from han.app.train import faults, heatmaps, runs
from han.app.train.dataset import Corrections, Dataset
from han.app.train.workspace import Result, Workspace
from han.display import counted

_STAGES = {
    "wait": "Waiting for other visitors' runs to end",
    "prepare": "Reading the rows, and making word vectors",
    "download": "Downloading the general encoder, once",
    "train": "Training",
    "audit": "Looking for wrong labels and giveaway phrases",
}


def show() -> None:
    workspace = Workspace(visitor.folder())
    if not (dataset := workspace.dataset()):
        return
    run = runs.latest(workspace.root)
    _heading(workspace, dataset)
    if run and not run.done:
        _progress(run)
        return
    result = workspace.result()
    with st.container(key="train-done"):
        plain.warnings([run.status.error] if run and run.status.error else [])
        if result:
            with plain.refusals():
                _result(workspace, dataset, result)
        else:
            _train_button(workspace, "Train")


def _heading(workspace: Workspace, dataset: Dataset) -> None:
    def close() -> None:
        runs.forget(workspace.root)
        workspace.close()

    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.html(f'<h2 class="file-name">{plain.html(dataset.name)}</h2>')
    with bar.popover("Close the file", icon=":material/close:", type="tertiary"):
        st.write("This deletes the file and your corrections from the server. Your models stay.")
        st.button("Delete and close", on_click=close)


@st.fragment(run_every=0.7)
def _progress(run: runs.Run) -> None:
    if run.done:
        st.rerun()
    status = run.status
    st.progress(min(status.share, 1.0), _STAGES[status.stage])
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.button("Stop", key="train-stop", icon=":material/stop:", on_click=run.stop)
    kept = "Stop keeps the model as it stands. " if status.curve else ""
    bar.caption(f"{kept}You can reload, or use the other pages. The run goes on.")
    if status.curve:
        st.vega_lite_chart(pd.DataFrame(status.curve), _curve_spec())


@cache
def _curve_spec() -> dict[str, Any]:
    """Made once: Altair checks each chart against its schema, and other visitors would wait."""
    spec = charts.learning_curve([]).properties(height=300).to_dict()
    return {key: value for key, value in spec.items() if key not in ("data", "datasets", "config")}


def _train_button(workspace: Workspace, title: str) -> None:
    icon = ":material/play_arrow:"
    st.button(title, type="primary", icon=icon, on_click=runs.start, args=(workspace.root,))


def _result(workspace: Workspace, dataset: Dataset, result: Result) -> None:
    model, corrections = models.load(result.name), workspace.corrections()
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.subheader(plain.markdown(result.name))
        plain.table(result.summary.table())
        st.markdown(plain.markdown(result.summary.conclusion()))
    right.altair_chart(charts.learning_curve(result.curve))
    st.caption(plain.markdown(" ".join([*result.notes, *result.warnings])))
    _downloads(workspace, dataset, result, corrections)

    if result.audit and result.audit.phrases:
        st.warning("This model leans on a giveaway phrase. See “Find what is wrong”.")
    compared = len(result.verdicts) > 1
    titles = ["Is it better?"] * compared + ["Heatmaps", "Find what is wrong"]
    *first, shown, audited = st.tabs(titles, key=f"train-tab-{result.name}", on_change="rerun")
    if compared and first[0].open:
        with first[0]:
            heatmaps.comparison(dataset, result, model)
    if shown.open:
        with shown:
            heatmaps.held_out(dataset, result, model)
    if audited.open:
        with audited:
            faults.show(workspace, dataset, result, model)
    if corrections != result.corrections or result.stopped:
        with (
            st.bottom,
            st.container(key="train-again", horizontal=True, vertical_alignment="center"),
        ):
            _train_button(workspace, "Train again")
            st.markdown(_in_words(corrections), width="content")


def _downloads(
    workspace: Workspace, dataset: Dataset, result: Result, corrections: Corrections
) -> None:
    bar, file = st.container(horizontal=True), workspace.checkpoint(result.name)
    if bar.button("Try your own text", icon=":material/edit:"):
        st.switch_page(
            st.Page(explain.page, url_path="explain", default=True),
            query_params={"checkpoint": result.name},
        )
    save = partial(bar.download_button, icon=":material/download:", on_click="ignore")
    save("Checkpoint", file.read_bytes, file.name, "application/octet-stream")
    if corrections != Corrections():
        name = f"{PurePath(dataset.name).stem}-corrected.csv"
        save("Corrected file", partial(dataset.corrected_csv, corrections), name, "text/csv")


def _in_words(corrections: Corrections) -> str:
    dropped = list(corrections.labels.values()).count("")
    parts = [
        (len(corrections.labels) - dropped, "label", "changed"),
        (dropped, "label", "dropped"),
        (len(corrections.phrases), "phrase", "struck"),
    ]
    made = ", ".join(f"{counted(number, noun)} {verb}" for number, noun, verb in parts if number)
    return f"with {made or 'no corrections'}"
