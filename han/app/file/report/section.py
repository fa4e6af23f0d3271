"""What the reviews say: findings, themes to click, changes, slices, and the files to take away."""

from functools import partial

import streamlit as st

from han.app import plain
from han.app.file import review_table, waiting
from han.app.file.report import controls, tasks
from han.app.file.report.decisions import Decisions, decisions_on
from han.app.file.report.parts import draw
from han.app.file.results import Results
from han.app.file.reviews import shortened
from han.app.file.table_columns import Listed
from han.app.file.upload import Upload
from han.display import counted
from han.report.columns import Only
from han.report.contents import Report
from han.report.document import part
from han.report.slices import Slicing
from han.report.themes.findings import usual_top

_AT_FIRST = 6  # themes of each side


def show(upload: Upload, run: Results) -> None:
    st.header("What the reviews say")
    with st.container(key="report"), plain.refusals():
        analysing, reading = tasks.analysing(upload, run), tasks.reading(upload, run)
        if not waiting.finished([analysing, reading]):
            return
        analysis, columns, decisions = analysing.result(), reading.result(), decisions_on(upload)
        request = controls.request(upload, columns, decisions, usual_top(analysis))
        above = st.container()
        controls.slice_by(upload, columns, run.reviews.other_names)
        with above:
            if not columns.groupings.keys() >= set(request.columns):
                reading = tasks.reading(upload, run, request.columns)
            if not waiting.finished([reading]):
                return
            compiling = tasks.compiling(upload, analysis, reading.result(), request)
            if not waiting.finished([compiling]):
                return
            _themes(upload, run, compiling.result(), decisions)
        _slices(upload, compiling.result(), decisions)


def _themes(upload: Upload, run: Results, report: Report, decisions: Decisions) -> None:
    findings, theme = report.findings, decisions.opened_theme(report.findings)
    draw(part("opening", report), "opening")
    shown = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.downloads(upload, report)
        more = any(len(each.themes) > _AT_FIRST for each in findings.rankings)
        whole = more and st.toggle("All themes", key=upload.key("all"), persist_state="session")
    with shown:
        usual = report.request.choices.top == usual_top(findings.analysis)
        html = part(
            "choices", report, chosen=theme, most=_AT_FIRST if usual and not whole else None
        )
        draw(html, upload.key("themes"), partial(decisions.toggle, findings))
        if theme:
            with st.container(border=True):
                draw(part("chosen", report, theme=theme), "chosen-theme")
                controls.edit(upload, decisions, findings, theme)
                if theme.count:
                    said = [shortened(" | ".join(each)) for each in theme.by_row().values()]
                    prose = Listed("What it says", said, "prose")
                    review_table.listing([run], theme.rows, upload.key("of-theme"), prose)
    if report.trend and report.changes:
        with st.expander("What changed"):
            controls.later_period(upload, report, report.trend)
            draw(part("changes", report), "changes")


def _slices(upload: Upload, report: Report, decisions: Decisions) -> None:
    def choose(slicing: Slicing, place: int) -> None:
        only = Only(slicing.column, slicing.slices[place].value)
        controls.choose_only(upload, report.columns, only)
        decisions.opened = None

    for at, slicing in enumerate(report.slicings):
        title = f"By {'month of ' * slicing.by_month}{slicing.column}"
        with st.expander(plain.markdown(title), expanded=bool(report.request.by) or not at):
            draw(part("slices", report, slicing=slicing), f"slices-{at}", partial(choose, slicing))
    if report.duplicates:
        with st.expander(counted(report.findings.duplicates, "duplicate")):
            draw(part("duplicates", report), "duplicates")
