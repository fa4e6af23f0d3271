"""What the reviews say: findings, themes to click, changes, slices, and the files to take away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from han.app import components, plain
from han.app.file import review_table, waiting
from han.app.file.report import downloads
from han.app.file.report.controls import Controls
from han.app.file.report.tasks import Files
from han.app.file.results import Results
from han.app.file.reviews import shortened
from han.app.file.table_columns import Listed
from han.app.file.upload import Upload
from han.app.jobs import Job
from han.display import counted, one_line
from han.errors import HanError
from han.report import wording
from han.report.columns import Only
from han.report.contents import Report
from han.report.document import STYLE, part
from han.report.slices import Slicing

_AT_FIRST = 6  # themes of each side


def show(upload: Upload, run: Results) -> None:
    st.header("What the reviews say")
    with st.container(key="report"), plain.refusals():
        controls = Controls(upload)
        with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
            other = controls.choose_earlier()
        if isinstance(earlier := other.read() if other else None, HanError):
            raise HanError(f"The earlier file can't be read until you open it. {earlier}")
        if isinstance(earlier, Job):
            return waiting.show([earlier])
        files, asked = Files(upload, run, earlier), controls.request([])
        analysing = files.analysing()
        if not waiting.finished(
            [reading := files.reading(asked.columns, controls.day_first.value)]
        ):
            return None
        if not (controls.dates_settled(reading.result(), asked) and waiting.finished([analysing])):
            return None
        analysis, columns = analysing.result(), reading.result()
        with bar:
            controls.bar(columns, analysis.usual_top)
        with st.container(horizontal=True):
            downloads.buttons()
        request = controls.request([section.key for section in analysis.sections])
        work = partial(Report, analysis, columns, request)
        job = upload.task(work.args, "Writing the report", lambda _: work(), model=run.model.name)
        if waiting.finished([job]):
            _themes(controls, run, job.result())
            _changes_and_slices(controls, run, job.result())
            downloads.deliver(job.result())


def _draw(html: str, key: str, on_click: Callable[[str], None] | None = None) -> None:
    """`on_click` is given the `data-place` of what was clicked."""

    def clicked() -> None:
        if on_click and (place := st.session_state[key]["place"]):
            on_click(place)

    draw = components.component(Path(__file__).with_name("parts.js"), css=[STYLE])
    draw(key=key, data=html, on_place_change=clicked)


def _themes(controls: Controls, run: Results, report: Report) -> None:
    def clicked(place: str) -> None:
        for each in (x for x in findings.found if f"{x.among} {x.name}" == place):
            if each.hidden:
                controls.decisions.rename(each, findings, each.name)
            controls.opened.set(None if each is theme else (each.among, each.name))

    findings, upload, whole = report.findings, controls.upload, controls.upload.field("all", False)
    theme = next((x for x in findings.themes if (x.among, x.name) == controls.opened.value), None)
    _draw(part("opening", report), "opening")
    most = None if whole.value or controls.top.value else _AT_FIRST
    _draw(part("choices", report, chosen=theme, most=most), upload.key("themes"), clicked)
    if any(len(each.themes) > _AT_FIRST for each in findings.rankings) and not controls.top.value:
        st.toggle("All themes", whole.value, **whole.widget)
    if theme:
        with st.container(border=True):
            _draw(part("chosen", report, theme=theme), "chosen-theme")
            controls.edit(findings, theme)
            if said := [shortened(" | ".join(each)) for each in theme.by_row().values()]:
                prose = Listed("What it says", said, "prose")
                review_table.listing([run], theme.rows, upload.key("of-theme"), prose)
    if report.unlisted:
        with st.expander(wording.unlisted(report), key=upload.key("unlisted")):
            review_table.listing([run], report.unlisted, upload.key("angry"))


def _changes_and_slices(controls: Controls, run: Results, report: Report) -> None:
    def choose(slicing: Slicing, place: str) -> None:
        others = [each for each in controls.only.value if each.column != slicing.column]
        controls.only.set([*others, Only(slicing.column, slicing.slices[int(place)].value)])

    if report.changes:
        with st.expander("What changed", expanded=bool(report.columns.earlier)):
            if (trend := report.trend) and not report.columns.earlier:
                label, widget = "The later period starts in", controls.since.widget
                st.selectbox(label, trend.months[1:], trend.since - 1, width=220, **widget)
            _draw(part("changes", report), "changes")
    if names := run.reviews.other_names:
        options = {"placeholder": "Choose a column", "width": 360, **controls.by.widget}
        st.multiselect("Slice by", names, controls.by.value, one_line, **options)
    for at, slicing in enumerate(report.slicings):
        title = f"By {'month of ' * slicing.by_month}{slicing.column}"
        with st.expander(plain.markdown(title), expanded=bool(report.request.by) or not at):
            _draw(part("slices", report, slicing=slicing), f"slices-{at}", partial(choose, slicing))
    if report.findings.duplicates:
        with st.expander(counted(report.findings.duplicates, "duplicate")):
            _draw(part("duplicates", report), "duplicates")
