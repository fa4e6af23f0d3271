"""A file's first rows as they were read, and the controls that change how it is read."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from han import labels
from han.analysis.reviews import COLUMNS_SHOWN, Reviews
from han.analysis.tasks import Task
from han.analysis.upload import Preview, Upload
from han.classifier import Classifier
from han.corpus import ENCODINGS, ColumnError, Corpus
from han.display import one_line
from han.errors import HanError
from han.ui import plain
from han.ui.file import uploader, waiting

TITLE = "How the file is read"
_ROW = 30  # pixels
_SCRIPTS = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def worded(message: str) -> str:
    """Markdown for a message that names a command's option."""
    return plain.markdown(re.sub(r"with --[a-z-]+", f"under “{TITLE}”", message))


def show(upload: Upload, models: Sequence[Classifier]) -> Reviews | None:
    """The reviews, once they are read."""
    found = upload.read()
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.html(f'<h2 class="file-name">{plain.html(upload.name)}</h2>')
    bar.button(
        "Close the file",
        key=upload.key("close"),
        on_click=partial(uploader.close, upload),
        icon=":material/close:",
        type="tertiary",
    )
    notice = st.container()
    if isinstance(found, HanError):
        (notice.info if isinstance(found, ColumnError) else notice.error)(worded(str(found)))
    if upload.preview or upload.options.encoding or "--encoding" in str(found):
        with st.expander(TITLE, expanded=True, key=upload.key("reading")):
            _controls(upload)
            if upload.preview:
                _first_rows(upload.preview)
            if upload.reviews and models:
                _label_map(upload, upload.reviews.file_labels, models)
    if isinstance(found, Task):
        waiting.show([found])
    return found if isinstance(found, Reviews) else None


def _showing(key: str, value: object, take: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments for a widget that only shows a value, and passes a new one to `take`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def _controls(upload: Upload) -> None:
    table, options = upload.preview.table if upload.preview else None, upload.settled()

    def option(name: str, shown: object, kind: Callable[[Any], Any] = str) -> dict[str, Any]:
        return _showing(upload.key(name), shown, lambda new: upload.choose(**{name: kind(new)}))

    bar = st.container(horizontal=True, vertical_alignment="bottom")
    if table:
        bar.multiselect(
            "Text columns",
            table.columns,
            format_func=one_line,
            placeholder="Choose one or more",
            help="Several are joined, with a line break between them.",
            select_all=False,
            width=270,
            **option("text_columns", list(options.text_columns), tuple),
        )
        bar.selectbox(
            "Label column",
            ["", *table.columns],
            format_func=lambda name: one_line(name) or "No labels",
            width=180,
            **option("label_column", options.label_column or ""),
        )
    if table and len(table.sheets) > 1:
        bar.selectbox("Sheet", table.sheets, width=160, **option("sheet", options.sheet))
    if table and table.header is not None:
        bar.selectbox(
            "Header",
            range(max(table.header, 30) + 1),
            format_func=lambda row: f"Row {row}" if row else "No header",
            width=130,
            **option("header", options.header, int),
        )
    if not table or table.encoding:
        bar.selectbox(
            "Encoding",
            dict.fromkeys(filter(None, [*ENCODINGS, options.encoding])),
            index=None,
            format_func=lambda name: f"{name} ({_SCRIPTS[name]})" if name in _SCRIPTS else name,
            accept_new_options=True,
            width=230,
            **option("encoding", options.encoding, lambda name: name),
        )


def _first_rows(preview: Preview) -> None:
    names = preview.table.columns[:COLUMNS_SHOWN]
    rows = [(cells + [""] * len(names))[: len(names)] for cells in preview.rows.values()]
    st.dataframe(
        pd.DataFrame(rows, pd.Index(list(preview.rows), name="Row"), dtype=str),
        column_config={at + 1: one_line(name) for at, name in enumerate(names)},
        height=36 + _ROW * min(len(rows), 4),
        row_height=_ROW,
    )
    notes = (preview.corpus if isinstance(preview.corpus, Corpus) else preview).table.notes
    if (more := len(preview.table.columns) - len(names)) > 0:
        notes = [*notes, f"{more:,} more columns are read and searched, but not shown."]
    if notes:
        st.caption(worded(" ".join(notes)))


def _label_map(upload: Upload, theirs: Sequence[str], models: Sequence[Classifier]) -> None:
    mapped = {labels.key(old): new for old, new in upload.options.label_map}
    ours = {label: name for model in models for label, name in model.label_names.items()}
    known = {labels.key(label): label for label in ours}
    lacking = any(
        not {*map(labels.key, theirs)} <= {*map(labels.key, model.labels)} for model in models
    )
    if not theirs or not (
        lacking or mapped or st.toggle("Map the labels", key=upload.key("mapping"))
    ):
        return
    st.caption("What each of the file's labels means to the checkpoint:")
    bar = st.container(horizontal=True)
    for label in theirs:
        now = mapped.get(labels.key(label), known.get(labels.key(label)))
        bar.selectbox(
            plain.markdown(f"“{label[:60]}” means"),
            dict.fromkeys([*ours, "", now or ""]),
            index=None,
            format_func=lambda each: one_line(ours.get(each, each)) or "No label",
            placeholder="Choose",
            width=180,
            **_showing(upload.key(f"map-{label}"), now, partial(upload.map_label, label)),
        )
