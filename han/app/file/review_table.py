"""The table of a file's reviews, its filters, and the open row's heatmap."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from typing import Any, cast

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike

from han.app import components, plain
from han.app.file import filters, row, table_columns
from han.app.file.fields import Field
from han.app.file.results import Results
from han.app.file.upload import Upload

_REVEAL = Path(__file__).with_name("reveal.js")


@st.fragment
def show(upload: Upload, runs: Sequence[Results]) -> None:
    rows = np.flatnonzero(_filters(upload, runs))
    st.caption(f"{len(rows):,} of {len(runs[0].reviews):,} reviews. Click one to see why.")
    listing(runs, rows, upload.key("reviews"))


def _filters(upload: Upload, runs: Sequence[Results]) -> filters.Mask:
    standing = filters.standing(runs)
    bar = st.container(horizontal=True, vertical_alignment="center")
    search, shown = upload.field("search", ""), upload.field("show", "All")
    phrase = bar.text_input(
        "Search",
        search.value,
        placeholder="Search every column",
        icon=":material/search:",
        label_visibility="collapsed",
        width=260,
        **search.widget,
    )
    kind = bar.segmented_control(
        "Show",
        list(standing),
        default=shown.value,
        required=True,
        label_visibility="collapsed",
        wrap=True,
        **shown.widget,
    )
    rows, caption = standing[kind]
    if caption:
        st.caption(caption)
    for run in runs:
        if (part := chosen_part(upload, run)) and (found := filters.of_scores(runs, run, part)):
            rows = rows & found.rows
            title = plain.markdown(found.caption)
            if bar.button(title, icon=":material/close:", key=upload.key("clear-part")):
                choose_part(upload, run, None)
                st.rerun()
    return rows & runs[0].reviews.containing(phrase) if phrase.strip() else rows


def choose_part(upload: Upload, run: Results, part: filters.Part | None) -> None:
    """List the reviews behind this number of the model's scores: all of them, and no others."""
    _part(upload).set((run.model.name, part) if part else None)
    if part:
        upload.field("search", "").set("")
        upload.field("show", "All").set("All")


def chosen_part(upload: Upload, run: Results) -> filters.Part | None:
    name, part = _part(upload).value or ("", None)
    return cast(filters.Part, part) if name == run.model.name else None


def _part(upload: Upload) -> Field:
    return upload.field("part", None, tuple[str, filters.Part] | None)


def choose_run(upload: Upload, title: str, runs: Sequence[Results]) -> Results:
    """One of the models' results, with a control if there are several."""
    by_name = {run.model.name: run for run in runs}
    field = upload.field(title, "")
    field = replace(field, value=field.value if field.value in by_name else runs[0].model.name)
    if len(runs) > 1:
        field.select(title, {name: name for name in by_name}, width=220)
    return by_name[field.value]


def listing(
    runs: Sequence[Results],
    reviews: ArrayLike,
    key: str,
    prose: table_columns.Listed | None = None,
    rank: table_columns.Listed | None = None,
    opened: int = -1,
) -> None:
    """These reviews, in the file's order unless they have a `rank`.

    An open one stays open wherever it is listed.
    """
    rows, state = np.asarray(reviews if rank else np.unique(reviews), dtype=int), st.session_state
    table = f"{key}-{hash(rows.tobytes())}"
    opened, click = state.get(f"{key}-opened", (opened, ""))

    def open_row() -> None:
        cells = state[table]["selection"]["cells"]
        state[f"{key}-opened"] = int(rows[cells[0][0]]) if cells else -1, token_hex(4)

    columns = table_columns.columns(runs, rows, prose)
    columns[1:1] = [rank] if rank else []
    places = np.flatnonzero(rows == opened).tolist()
    st.dataframe(
        table_columns.table(columns),
        hide_index=True,
        column_config={str(at): _config(each) for at, each in enumerate(columns)},
        placeholder="",
        key=table,
        on_select=open_row,
        selection_mode="single-cell",  # unlike a row's tick box, a cell follows the arrow keys
        selection_default={"selection": {"cells": [(place, "0") for place in places]}},
    )
    if len(rows) > table_columns.WITH_OTHERS and runs[0].reviews.others:
        st.caption(
            f"The file's other columns show for up to {table_columns.WITH_OTHERS:,} reviews."
        )
    if places:
        components.component(_REVEAL)(key=f"reveal-{key}", data=click)
        with st.container(border=True), plain.refusals():
            _opened(runs, opened, f"{key}-heatmap")


def _config(column: table_columns.Listed) -> Any:
    config = st.column_config
    if column.kind == "percent":
        return config.ProgressColumn(
            column.title, format="%.0f%%", min_value=0, max_value=100, color="#0891D1", width=110
        )
    return config.Column(column.title, width={"number": 60, "prose": 420}.get(column.kind))


def _opened(runs: Sequence[Results], at: int, key: str) -> None:
    first, reviews = runs[0], runs[0].reviews
    if first.predicted[at] < 0:
        st.info(plain.markdown(first.answers.problems[at]))
    else:
        chosen, where = [run.model for run in runs], f"Row {reviews.numbers[at]:,}"
        row.breakdowns(chosen, reviews.text(at), where, first.true_label(at), key)
