"""The widgets that steer the report."""

from dataclasses import replace
from functools import partial
from pathlib import PurePath
from tempfile import TemporaryFile

import numpy as np
import streamlit as st

from han.app import plain
from han.app.file.report.decisions import Decisions
from han.app.file.upload import Upload
from han.display import one_line
from han.report import rows_csv, slices
from han.report.columns import Columns, Only
from han.report.contents import Report, Request
from han.report.document import document
from han.report.themes import definitions
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme
from han.report.trend import Trend


def request(upload: Upload, columns: Columns, decisions: Decisions, top: int) -> Request:
    """Draws the bar above the report. The widgets further down are read from their state."""
    state, bar = st.session_state, st.container(horizontal=True, vertical_alignment="bottom")
    by = tuple(state.get(_key(upload, columns, "by"), ()))
    offered = _slices_offered(columns, by)
    only = tuple(state.get(_key(upload, columns, "only"), ()))
    with bar:
        if offered or only:
            st.multiselect(
                "Only",
                list(dict.fromkeys([*offered, *only])),
                format_func=lambda each: one_line(f"{each.column}: {each.value}"),
                placeholder="All reviews",
                select_all=False,
                key=_key(upload, columns, "only"),
                persist_state="session",
                width=300,
            )
        top = st.number_input(
            "Themes a side",
            1,
            100,
            top,
            key=upload.key(f"top-{top}"),
            persist_state="session",
            width=130,
        )
        _track(upload, decisions)
        if decisions.can_undo:
            st.button("Undo", icon=":material/undo:", on_click=decisions.undo, type="tertiary")
    _open_saved(upload, decisions)
    since = state.get(_key(upload, columns, "since", only), "")
    return Request(replace(decisions.choices, top=top), by, only, since)


def _slices_offered(columns: Columns, by: tuple[str, ...]) -> list[Only]:
    everything, offered = np.ones(len(columns.numbers), bool), []
    for name, grouping in columns.groupings.items():
        if name in by or slices.worth_showing(grouping, everything):
            largest = np.argsort(-np.bincount(grouping.of_rows), kind="stable")[: slices.MOST_ASKED]
            values = [grouping.values[at] for at in largest]
            offered += [
                Only(name, each) for each in (sorted if grouping.by_month else list)(values)
            ]
    return offered


def _track(upload: Upload, decisions: Decisions) -> None:
    with st.popover("Track a theme", icon=":material/add:"), plain.refusals():
        with st.form(upload.key("track"), border=False, width=360):
            name = st.text_input("Name", placeholder="late delivery", max_chars=80)
            hint = "The parcel took a month.\nShipping was very slow."
            examples = st.text_area(
                "One or two sentences that say it, one a line", placeholder=hint
            )
            asked = st.form_submit_button("Track", type="primary")
        if asked:
            decisions.add(theme := definitions.define(name, examples.splitlines()))
            decisions.opened = definitions.TRACKED, theme.name


def _open_saved(upload: Upload, decisions: Decisions) -> None:
    file, received = st.session_state.get(upload.key("saved")), upload.key("saved-received")
    with plain.refusals():
        if file and file.file_id != st.session_state.get(received):
            decisions.add(*definitions.from_json(file.getvalue(), file.name))
            st.session_state[received] = file.file_id


def choose_only(upload: Upload, columns: Columns, only: Only) -> None:
    """In place of any other value of its column."""
    key = _key(upload, columns, "only")
    others = [each for each in st.session_state.get(key, ()) if each.column != only.column]
    st.session_state[key] = [*others, only]


def slice_by(upload: Upload, columns: Columns, names: list[str]) -> None:
    if names:
        st.multiselect(
            "Slice by",
            names,
            format_func=one_line,
            placeholder="Choose a column",
            key=_key(upload, columns, "by"),
            persist_state="session",
            width=360,
        )


def later_period(upload: Upload, report: Report, trend: Trend) -> None:
    st.selectbox(
        "The later period starts in",
        trend.months[1:],
        (len(trend.months) // 2) - 1,
        key=_key(upload, report.columns, "since", report.request.only),
        persist_state="session",
        width=220,
    )


def edit(upload: Upload, decisions: Decisions, findings: Findings, theme: Theme) -> None:
    """Rename, merge and hide."""
    (beside,) = (themes for *_, themes in findings.lists if theme in themes)
    key = upload.key(f"edit-{hash((decisions.opened, decisions.choices))}")

    def rename(widget: str) -> None:
        if name := one_line(st.session_state[widget] or ""):
            decisions.rename(theme, findings, name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, merge = f"{key}-name", f"{key}-merge"
        st.text_input("Rename", theme.name, 80, name, on_change=rename, args=[name], width=260)
        if others := [each.name for each in beside if each is not theme]:
            st.selectbox(
                "Merge into",
                others,
                None,
                placeholder="Another theme",
                key=merge,
                on_change=rename,
                args=[merge],
                width=260,
            )
        hide = partial(decisions.rename, theme, findings, None)
        st.button("Hide", icon=":material/visibility_off:", on_click=hide)


def downloads(upload: Upload, report: Report) -> None:
    def offer(label: str, content: "partial[str] | partial[bytes]", ending: str) -> None:
        name = f"{PurePath(upload.name).stem}-{ending}"
        st.download_button(label, content, name, icon=":material/download:", on_click="ignore")

    offer("Report as HTML", partial(document, report), "report.html")
    offer("Themes by row as CSV", partial(_rows_csv, report), "themes.csv")
    with st.popover("Saved themes", icon=":material/bookmark:"):
        st.caption("Save these themes and your changes, to count the same ones in another file.")
        offer("Save these themes", partial(_saved, report.findings), "themes.json")
        st.file_uploader("Open saved themes", ["json"], key=upload.key("saved"), max_upload_size=2)


def _saved(findings: Findings) -> bytes:
    return definitions.to_json(findings.definitions())


def _rows_csv(report: Report) -> bytes:
    """For Excel, which needs a byte-order mark."""
    with TemporaryFile("w+", encoding="utf-8-sig", newline="") as file:
        rows_csv.write_rows(file, report, report.columns.corpus.rows())
        file.seek(0)
        return bytes(file.buffer.read())


def _key(upload: Upload, columns: Columns, *widget: object) -> str:
    """A new key resets the widget, as it must when the file is read in another way."""
    return upload.key(f"report-{hash((replace(columns.corpus.options, label_map=()), widget))}")
