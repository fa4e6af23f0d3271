"""The table of a file's reviews, its filters, and the chosen row's heatmap."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import NDArray

from han.analysis.predictions import CONFIDENT, Predictions
from han.display import one_line
from han.explanation import wording
from han.explanation.drawing import Options
from han.ui import components, models, plain

Cell = tuple[str, int, int]  # checkpoint, true class, predicted class
Mask = NDArray[np.bool_]


def label_names(run: Predictions) -> list[str]:
    return [one_line(name) for name in run.model.label_names.values()]


def generation() -> str:
    """Changes when the matrices should forget their selections."""
    return f"{st.session_state.uploads}-{st.session_state.get('cells_cleared', 0)}"


def choose_cell(cell: Cell | None = None) -> None:
    st.session_state.cell = generation(), cell


def _clear_cell() -> None:
    st.session_state.cells_cleared = st.session_state.get("cells_cleared", 0) + 1


@st.fragment
def show(runs: Sequence[Predictions]) -> None:
    rows = np.flatnonzero(_filters(runs))
    st.caption(
        f"{len(rows):,} of {len(runs[0].reviews):,} reviews. Choose a row to see its heatmap."
    )
    frame, columns = _frame(runs, rows)
    event = st.dataframe(
        frame,
        hide_index=True,
        column_config=columns,
        key=f"reviews-{generation()}-{hash(rows.tobytes())}",  # other rows forget the selection
        on_select="rerun",
        selection_mode=["single-row", "single-cell"],
    )
    selection: Any = event["selection"]
    if chosen := [row for row, _ in selection["cells"]] or selection["rows"]:
        _heatmap(runs, int(rows[chosen[0]]))


def _filters(runs: Sequence[Predictions]) -> Mask:
    reviews = runs[0].reviews
    masks: dict[str, list[Mask]] = {
        "All": [np.ones(len(reviews), dtype=bool)],
        "Confident mistakes": [run.confident_mistakes() for run in runs if run.scores],
        "Disagreements": [
            rows for a, b in combinations(runs, 2) if (rows := a.disagrees_with(b)) is not None
        ],
    }
    bar = st.container(horizontal=True, vertical_alignment="center")
    phrase = bar.text_input(
        "Search",
        placeholder="Search the reviews",
        icon=":material/search:",
        label_visibility="collapsed",
        key=f"search-{st.session_state.uploads}",
        width=260,
        persist_state="session",
    )
    kind = bar.segmented_control(
        "Show", list(masks), default="All", required=True, label_visibility="collapsed", wrap=True
    )
    if kind == "Confident mistakes":
        needs = f"Wrong, and at least {CONFIDENT:.0%} sure."
        st.caption(needs if masks[kind] else "This needs labels that a chosen checkpoint knows.")
    elif not masks[kind]:
        st.caption("This needs two checkpoints with the same labels. Add one in the sidebar.")
    mask: Mask = np.any([np.zeros(len(reviews), dtype=bool), *masks[kind]], axis=0)

    made_in, cell = st.session_state.get("cell", ("", None))
    for run in runs:
        if cell and made_in == generation() and run.model.name == cell[0]:
            name, true, predicted = cell
            mask &= (run.true_classes == true) & (run.predicted == predicted)
            title = f"True {label_names(run)[true]}, {name} says {label_names(run)[predicted]}"
            if bar.button(plain.markdown(title), icon=":material/close:", on_click=_clear_cell):
                st.rerun()
    return mask & reviews.containing(phrase) if phrase else mask


def _frame(runs: Sequence[Predictions], rows: NDArray[Any]) -> tuple[pd.DataFrame, dict[str, Any]]:
    first, config = runs[0], st.column_config
    data: dict[str, Any] = {"Row": rows + 1}
    columns: dict[str, Any] = {"Row": config.NumberColumn(width=60)}
    for run in runs:
        prefix = f"{one_line(run.model.name)}: " if len(runs) > 1 else ""
        predicted = run.predicted[rows]
        data[f"{prefix}Prediction"] = np.array([*label_names(run), ""], dtype=object)[predicted]
        confidence = np.where(predicted >= 0, 100 * run.probabilities[rows].max(axis=1), np.nan)
        data[f"{prefix}Confidence"] = confidence
        columns[f"{prefix}Confidence"] = config.ProgressColumn(
            format="%.0f%%", min_value=0, max_value=100, color="#0891D1"
        )
    if any(first.reviews.labels):
        typed = np.array(first.reviews.labels, dtype=object)[rows]
        named = np.array(label_names(first), dtype=object)[first.true_classes[rows]]
        data["True label"] = np.where(first.true_classes[rows] >= 0, named, typed)
    data["Most attended sentence"] = pd.arrays.ArrowExtensionArray(first.sentences.take(rows))
    columns["Most attended sentence"] = config.TextColumn(width="large")
    if first.reasons:
        data["Problem"] = [first.reasons.get(row, "") for row in rows.tolist()]
    return pd.DataFrame(data), columns


def _heatmap(runs: Sequence[Predictions], row: int) -> None:
    reviews = runs[0].reviews
    if reason := runs[0].reasons.get(row):
        st.info(plain.markdown(reason))
        return
    results = [models.explain(run.model, reviews.text(row)) for run in runs]
    parts = [f"{result.checkpoint}: {wording.verdict(result)}" for result in results]
    parts += [f"true label: {reviews.labels[row]}"] if reviews.labels[row] else []
    with st.container(border=True):
        st.html(f"<b>Row {row + 1:,}</b> · {plain.html(' · '.join(parts))}")
        components.heatmap(results, Options(), "row-heatmap")
