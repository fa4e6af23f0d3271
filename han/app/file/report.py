"""What the reviews say: themes to click, slices, duplicates, and the file to send on."""

from functools import partial
from pathlib import Path, PurePath
from typing import Any

import streamlit as st

from han.app import components, plain
from han.app.file import report_tasks, review_table, waiting
from han.app.file.results import Results
from han.app.file.upload import Upload
from han.app.tasks import soon_done
from han.display import counted, one_line
from han.report.contents import Report
from han.report.document import STYLE, document, part
from han.themes.findings import MOST_THEMES, Findings

_AT_FIRST = 6  # themes of each side


def show(upload: Upload, run: Results) -> None:
    st.header("What the reviews say")
    with st.container(key="report"), plain.refusals():
        finding = report_tasks.finding(upload, run.reviews, run.model)
        if waiting.finished([finding]):
            _report(upload, run, finding.result())


def _report(upload: Upload, run: Results, findings: Findings) -> None:
    top, columns = st.container(), run.reviews.other_names
    by = columns and st.multiselect(
        "Slice by",
        columns,
        format_func=one_line,
        placeholder="Choose a column",
        key=upload.key(f"by-{hash(tuple(columns))}"),
        persist_state="session",
        width=360,
    )
    usual, asked = (
        report_tasks.compiling(upload, run.reviews, findings, each) for each in ([], by)
    )
    with top:
        if not waiting.finished([usual]):
            return
        report = asked.result() if soon_done([asked]) else None
        _themes(upload, run, usual.result(), report)
    if report is None:
        waiting.show([asked])
    else:
        for at, slicing in enumerate(report.slicings):
            title = f"By {'month of ' * slicing.by_month}{slicing.column}"
            with st.expander(plain.markdown(title), expanded=bool(by) or not at):
                _draw(part("slices", report, slicing=slicing), f"slices-{at}")
        if report.duplicates:
            with st.expander(counted(findings.duplicates, "duplicate")):
                _draw(part("duplicates", report), "duplicates")


def _themes(upload: Upload, run: Results, report: Report, sliced: Report | None) -> None:
    findings, state = report.findings, st.session_state
    kept, component = upload.key("theme"), upload.key("themes")
    of, place = state.get(kept, (None, None))
    place = place if of == id(findings) else None

    def choose() -> None:
        clicked = state[component]["place"]
        state[kept] = id(findings), None if clicked == place else clicked

    _draw(part("verdicts", report), "verdicts")
    shown = st.container()
    bar = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    bar.download_button(
        "Report as HTML",
        partial(document, sliced or report),
        f"{PurePath(upload.name).stem}-report.html",
        "text/html",
        icon=":material/download:",
        on_click="ignore",
        disabled=not sliced,
    )
    more = any(len(themes) > _AT_FIRST for _, _, themes in findings.titled)
    whole = more and bar.toggle("All themes", key=upload.key("all-themes"), persist_state="session")
    with shown:
        html = part("choices", report, chosen=place, most=MOST_THEMES if whole else _AT_FIRST)
        _draw(html, component, on_place_change=choose)
        if place:
            _, title, themes = findings.titled[place[0]]
            with st.container(border=True):
                _draw(part("chosen", report, title=title, theme=themes[place[1]]), "chosen-theme")
                review_table.listing([run], themes[place[1]].rows, upload.key("of-theme"))


def _draw(html: str, key: str, **callbacks: Any) -> None:
    components.component(Path(__file__).with_suffix(".js"), css=[STYLE])(
        key=key, data=html, **callbacks
    )
