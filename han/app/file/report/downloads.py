"""The files to take away.

A download button's content is settled before the click, so it would miss a name that was still
being typed. These buttons ask first, and the file follows once the report is up to date.
"""

import io
from pathlib import Path, PurePath
from secrets import token_hex

import regex
import streamlit as st

from han.app import components
from han.report import rows_csv
from han.report.contents import Report
from han.report.document import document
from han.report.themes import definitions

_BUTTONS = {
    "report.html": "Report as HTML",
    "themes.csv": "Themes by row as CSV",
    "themes.json": "Save these themes",
}


def buttons() -> None:
    for ending, label in _BUTTONS.items():
        if st.button(label, icon=":material/download:", type="tertiary"):
            st.session_state["report-wanted"] = ending


def deliver(report: Report) -> None:
    if ending := st.session_state.get("report-wanted"):
        parts = [
            PurePath(report.columns.corpus.path.name).stem,
            *(x.value for x in report.request.only),
            ending,
        ]
        name = regex.sub(r"[^\w. -]+", "_", "-".join(part[:60] for part in parts))
        with st.container(key="report-file"):
            st.download_button("Save", _content(report, ending), name, on_click="ignore")
            components.component(Path(__file__).with_suffix(".js"), isolated=False)(token_hex(4))
        del st.session_state["report-wanted"]


def _content(report: Report, ending: str) -> bytes:
    if ending.endswith(".html"):
        return document(report).encode()
    if ending.endswith(".json"):
        return definitions.to_json(report.definitions())
    rows_csv.write_rows(file := io.StringIO(newline=""), report)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the byte-order mark
