"""A file's first rows as they were read, and the controls that change how it is read."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from han import labels
from han.app import plain
from han.app.file import waiting
from han.app.file.answers import task_of
from han.app.file.fields import Field
from han.app.file.reviews import COLUMNS_SHOWN, Reviews
from han.app.file.upload import Preview, Upload
from han.app.jobs import Job
from han.data import ENCODINGS, ColumnError, Corpus, Note, OptionError, ReadOptions
from han.display import one_line
from han.errors import HanError
from han.explain.classifier import Classifier

TITLE = "How the file is read"
_ROW = 30  # pixels
_SCRIPTS = {
    "cp1252": " (Western)",
    "cp1250": " (Central European)",
    "cp1251": " (Cyrillic)",
    "gb18030": " (Simplified Chinese)",
    "big5": " (Traditional Chinese)",
    "cp932": " (Japanese)",
    "cp949": " (Korean)",
}


def worded(note: Note, where: str = f"under “{TITLE}”") -> str:
    """Markdown whose advice points to the page's controls."""
    return plain.markdown(note.worded(where))


def show(upload: Upload, models: Sequence[Classifier]) -> Reviews | None:
    """The reviews, once they are read."""
    found = upload.read()
    notice = st.container()
    if isinstance(found, HanError):
        note = found.note if isinstance(found, OptionError) else Note(str(found))
        (notice.info if isinstance(found, ColumnError) else notice.error)(worded(note))
        if upload.options != ReadOptions() and not upload.preview:
            notice.button("Undo my choices", on_click=upload.choose, kwargs=vars(ReadOptions()))
    if upload.preview or upload.options.encoding or isinstance(found, OptionError):
        with st.expander(TITLE, expanded=True, key=upload.key("reading")):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                _controls(upload)
            if upload.preview:
                _first_rows(upload.preview)
            if upload.reviews and models:
                _label_maps(upload, upload.reviews.file_labels, models)
    if isinstance(found, Job):
        waiting.show([found])
    return found if isinstance(found, Reviews) else None


def _controls(upload: Upload) -> None:
    table, options = upload.preview.table if upload.preview else None, upload.settled()

    def select(option: str, label: str, choices: dict[Any, str], **looks: Any) -> None:
        def take(value: object) -> None:
            upload.choose(**{option: value})

        Field(upload.key(option), getattr(options, option), take).select(label, choices, **looks)

    if table:
        texts = [name for name in options.text_columns if name in table.columns]
        st.multiselect(
            "Text columns",
            table.columns,
            texts,
            format_func=one_line,
            placeholder="Choose one or more",
            help="Several are joined, with a line break between them.",
            select_all=False,
            width=270,
            **Field(
                upload.key("texts"), texts, lambda x: upload.choose(text_columns=tuple(x))
            ).widget,
        )
        columns = {"": "No labels"} | {name: name for name in table.columns}
        select("label_column", "Label column", columns, placeholder="Choose one", width=180)
    if table and len(table.sheets) > 1:
        select("sheet", "Sheet", {name: name for name in table.sheets}, width=160)
    if table and table.header is not None:
        rows = {0: "No header"} | {row: f"Row {row}" for row in range(1, 51)}
        select("header", "Header", rows, width=130)
    if not table or table.encoding:
        known = {name: name + _SCRIPTS.get(name, "") for name in ENCODINGS}
        select("encoding", "Encoding", known, accept_new_options=True, width=230)


def _first_rows(preview: Preview) -> None:
    names = preview.table.columns[:COLUMNS_SHOWN]
    rows = [(cells + [""] * len(names))[: len(names)] for cells in preview.rows.values()]
    st.dataframe(
        pd.DataFrame(rows, pd.Index(list(preview.rows), name="Row"), dtype=str).rename(columns=str),
        column_config={str(at): one_line(name) for at, name in enumerate(names)},
        height=36 + _ROW * min(len(rows), 4),
        row_height=_ROW,
    )
    notes = (preview.corpus if isinstance(preview.corpus, Corpus) else preview).table.notes
    if (more := len(preview.table.columns) - len(names)) > 0:
        notes = [*notes, Note(f"{more:,} more columns are read and searched, but not shown.")]
    if notes:
        asks = any(note.flag in ("--label-column", "--text-column") for note in notes)
        (st.info if asks else st.caption)(" ".join(worded(note, "above") for note in notes))


def _label_maps(upload: Upload, theirs: Sequence[str], models: Sequence[Classifier]) -> None:
    tasks: dict[str, list[Classifier]] = {}
    for model in models if theirs else []:
        tasks.setdefault(task_of(model), []).append(model)
    shown = [
        alike
        for task, alike in tasks.items()
        if upload.label_map(alike[0]) or {*map(labels.key, theirs)} - {*task.split("\n")}
    ]
    if len(shown) < len(tasks) and st.toggle("Map the labels", key=upload.key("mapping")):
        shown = list(tasks.values())
    for alike in shown:
        names = " and ".join(model.name for model in alike)
        st.caption(plain.markdown(f"What each of the file's labels means to {names}:"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _label_map(upload, theirs, alike[0])


def _label_map(upload: Upload, theirs: Sequence[str], model: Classifier) -> None:
    mapped = dict(upload.label_map(model))
    known = {labels.key(label): label for label in model.labels}
    titles = {**model.label_names, "": "No label"}
    for label in theirs:
        Field(
            upload.key(f"map-{hash(task_of(model))}-{label}"),
            mapped.get(label, known.get(labels.key(label))),
            partial(upload.map_label, model, label),
        ).select(plain.markdown(f"“{label[:60]}” means"), titles, placeholder="Choose", width=200)
