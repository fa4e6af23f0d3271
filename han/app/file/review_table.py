"""The table of a file's reviews, its filters, and the ticked row's heatmap."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike, NDArray

from han.app import components, models, plain
from han.app.file import table_columns
from han.app.file.results import CONFIDENT, Results
from han.app.file.upload import Upload
from han.explanation import wording
from han.explanation.drawing import Options

Mask = NDArray[np.bool_]


@st.fragment
def show(upload: Upload, runs: Sequence[Results]) -> None:
    rows = np.flatnonzero(_filters(upload, runs))
    st.caption(f"{len(rows):,} of {len(runs[0].reviews):,} reviews. Click one to see its heatmap.")
    listing(runs, rows, upload.key("reviews"))


def _filters(upload: Upload, runs: Sequence[Results]) -> Mask:
    reviews = runs[0].reviews
    masks: dict[str, list[Mask]] = {
        "All": [np.ones(len(reviews), dtype=bool)],
        "Confident mistakes": [run.confident_mistakes() for run in runs if run.scores],
        "Disagreements": [
            rows for a, b in combinations(runs, 2) if (rows := a.disagrees_with(b)) is not None
        ],
        "Problems": [run.troubled() for run in runs],
    }
    bar = st.container(horizontal=True, vertical_alignment="center")
    phrase = bar.text_input(
        "Search",
        placeholder="Search every column",
        icon=":material/search:",
        label_visibility="collapsed",
        key=upload.key("search"),
        width=260,
        persist_state="session",
    )
    kind = bar.segmented_control(
        "Show",
        list(masks),
        default="All",
        required=True,
        label_visibility="collapsed",
        wrap=True,
        key=upload.key("show"),
        persist_state="session",
    )
    if kind == "Confident mistakes":
        needs = f"Wrong, and at least {CONFIDENT:.0%} sure."
        st.caption(needs if masks[kind] else "This needs labels that a chosen checkpoint knows.")
    elif not masks[kind]:
        st.caption("This needs two checkpoints with the same labels. Add one in the sidebar.")
    mask: Mask = np.any([np.zeros(len(reviews), dtype=bool), *masks[kind]], axis=0)

    for run in runs:
        if run.scores and (cell := chosen_cell(upload, run)):
            mask &= (run.true_classes == cell[0]) & (run.predicted == cell[1])
            true, predicted = (run.label_names[each] for each in cell)
            title = plain.markdown(f"True {true}, {run.model.name} says {predicted}")
            if bar.button(title, icon=":material/close:", key=upload.key("clear-cell")):
                choose_cell(upload, run, None)
                st.rerun()
    return mask & reviews.containing(phrase) if phrase.strip() else mask


def choose_cell(upload: Upload, run: Results, cell: tuple[int, int] | None) -> None:
    """List only the reviews with this true class and this predicted class."""
    st.session_state[upload.key("cell")] = {(run.model.name, run.model.hash): cell}


def chosen_cell(upload: Upload, run: Results) -> tuple[int, int] | None:
    cells: dict[object, tuple[int, int] | None] = st.session_state.get(upload.key("cell"), {})
    return cells.get((run.model.name, run.model.hash))


def listing(runs: Sequence[Results], reviews: ArrayLike, key: str) -> None:
    """These reviews, in the file's order. A ticked one stays ticked wherever it is listed."""
    rows, state = np.unique(np.asarray(reviews, dtype=int)), st.session_state
    table, ticked = f"{key}-{hash(rows.tobytes())}", f"{key}-ticked"

    def tick() -> None:
        selection = state[table]["selection"]
        places = [place for place, _ in selection["cells"]] or list(selection["rows"])
        state[ticked] = int(rows[places[0]]) if places else -1
        state[table] = {"selection": {"rows": places[:1], "cells": []}}

    columns = table_columns.columns(runs, rows)
    event: Any = st.dataframe(
        table_columns.table(columns),
        hide_index=True,
        column_config={str(at): _config(each) for at, each in enumerate(columns)},
        placeholder="",
        key=table,
        on_select=tick,
        selection_mode=["single-row", "single-cell"],
        selection_default={
            "selection": {"rows": np.flatnonzero(rows == state.get(ticked)).tolist()}
        },
    )
    if len(rows) > table_columns.WITH_OTHERS and runs[0].reviews.others:
        st.caption(
            f"The file's other columns show for up to {table_columns.WITH_OTHERS:,} reviews."
        )
    for place in event["selection"]["rows"][:1]:
        _heatmap(runs, int(rows[place]), f"{key}-heatmap")


def _config(column: table_columns.Listed) -> Any:
    config = st.column_config
    if column.kind == "percent":
        return config.ProgressColumn(
            column.title, format="%.0f%%", min_value=0, max_value=100, color="#0891D1", width=110
        )
    return config.Column(column.title, width={"number": 60, "prose": 420}.get(column.kind))


def _heatmap(runs: Sequence[Results], row: int, key: str) -> None:
    reviews = runs[0].reviews
    if missing := [run for run in runs if run.predicted[row] < 0]:
        st.info(plain.markdown(str(missing[0].predictions.problems[row])))
        return
    results = [models.explain(run.model, reviews.text(row)) for run in runs]
    parts = [f"{result.checkpoint}: {wording.verdict(result)}" for result in results]
    parts += [f"true label: {runs[0].true_label(row)}"] if reviews.labels[row] else []
    with st.container(border=True):
        st.html(f"<b>Row {reviews.numbers[row]:,}</b> · {plain.html(' · '.join(parts))}")
        components.heatmap(results, Options(), key)
