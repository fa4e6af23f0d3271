"""The widgets that steer the report. What they hold is kept with the file."""

from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

import streamlit as st

from han.app import plain
from han.app.file.fields import Field
from han.app.file.report.decisions import Decisions
from han.app.file.upload import Upload
from han.data import OptionError
from han.display import one_line
from han.report import slices
from han.report.columns import Columns, Only
from han.report.contents import Request
from han.report.themes import definitions
from han.report.themes.findings import Findings
from han.report.themes.theme import Theme


class Controls:
    def __init__(self, upload: Upload) -> None:
        def field(name: str, default: Any, kind: Any, *given: object) -> Field:
            """It starts afresh when the file has other columns, or what is `given` changes."""
            read = upload.options.sheet, upload.options.header, upload.options.encoding, given
            return upload.field(f"report-{name}-{crc32(repr(read).encode())}", default, kind)

        self.upload, self.decisions = upload, Decisions(upload.item)
        self.day_first = upload.field("day-first", None, bool | None)
        self.by = field("by", [], list[str], upload.options.text_columns)
        self.only = field("only", [], list[Only], upload.options.text_columns, self.day_first.value)
        self.since = field("since", None, str | None, self.only.value, self.day_first.value)
        self.top = upload.field("report-top", None, int | None)
        self.earlier = upload.field("earlier", None, str | None)
        self.opened = upload.field("theme", None, tuple[str, str] | None)  # among, and its name

    def request(self, keys: list[str]) -> Request:
        """Without the themes that are among another model's labels."""
        themes = tuple(x for x in self.decisions.themes if x.among in (definitions.TRACKED, *keys))
        by, only = tuple(self.by.value), tuple(self.only.value)
        return Request(themes, self.top.value, by, only, self.since.value or "")

    def choose_earlier(self) -> Upload | None:
        others = {each.id: each for each in self.upload.others()}
        if names := {id: each.name for id, each in others.items()}:
            chosen = (
                self.earlier if self.earlier.value in names else replace(self.earlier, value=None)
            )
            chosen.select("Changes since", names, placeholder="An earlier file", width=220)
        return others.get(self.earlier.value or "")

    def dates_settled(self, columns: Columns, request: Request) -> bool:
        """Asks for the order of day and month where it is in doubt. The answer stays in view."""
        question, answer = "Dates such as 03/04/2024 have", self.day_first.value
        try:
            columns.check_dates(request.by, request.columns)
            if answer is None:
                return True
        except OptionError as error:
            question = plain.markdown(error.note.text)
        orders, place = {True: "Day first", False: "Month first"}, {True: 0, False: 1}.get(answer)
        st.radio(question, orders, place, orders.get, horizontal=True, **self.day_first.widget)
        return answer is not None

    def bar(self, columns: Columns, usual_top: int) -> None:
        own, offered = columns.own, list[Only]()
        for name, grouping in columns.groupings.items():
            if name in self.by.value or slices.worth_showing(grouping, own):
                values = [grouping.values[at] for at in grouping.largest(own)[: slices.MOST_ASKED]]
                offered += [
                    Only(name, x) for x in (sorted(values) if grouping.by_month else values)
                ]
        if offered := list(dict.fromkeys([*offered, *self.only.value])):
            options = {"placeholder": "All reviews", "width": 280, **self.only.widget}
            shown = {each: one_line(": ".join(each)) for each in offered}
            st.multiselect(
                "Only", offered, self.only.value, shown.__getitem__, select_all=False, **options
            )
        options = {"placeholder": str(usual_top), "width": 130, **self.top.widget}
        st.number_input("Themes a side", 1, 100, self.top.value, **options)
        self._track()
        if self.decisions.history:
            st.button("Undo", icon=":material/undo:", on_click=self.decisions.undo, type="tertiary")

    def _track(self) -> None:
        key = self.upload.key(f"track-{hash(self.decisions.themes)}")  # a new one closes the box
        with st.popover("Track a theme", icon=":material/add:", key=key), plain.refusals():
            with st.form(f"form-{key}", border=False, width=360):
                name = st.text_input("Name", placeholder="late delivery", max_chars=80)
                hint = "The parcel took a month.\nShipping was very slow."
                lines = st.text_area(
                    "One or two sentences that say it, one a line", placeholder=hint
                )
                asked = st.form_submit_button("Track", type="primary")
            if asked:
                self.decisions.add([theme := definitions.define(name, lines.splitlines())])
                self.opened.set(theme.key)
                st.rerun()

    def edit(self, findings: Findings, theme: Theme) -> None:
        """Rename, merge and hide."""

        def rename(widget: str) -> None:
            if name := one_line(st.session_state[widget] or ""):
                self.decisions.rename(theme, findings, name)
                self.opened.set((theme.among, name))

        key = self.upload.key(f"edit-{hash((theme.name, self.decisions.themes))}")
        bar, merge = st.container(horizontal=True, vertical_alignment="bottom"), f"{key}-merge"
        bar.text_input("Rename", theme.name, 80, key, on_change=partial(rename, key), width=260)
        others = [x.name for x in findings.themes if x.among == theme.among and x is not theme]
        bar.selectbox(
            "Merge into", others, None, key=merge, on_change=partial(rename, merge), width=260
        )
        hide = partial(self.decisions.rename, theme, findings, None)
        bar.button("Hide", icon=":material/visibility_off:", on_click=hide)
