"""Each checkpoint's scores, and its confusion matrix, whose cells filter the reviews."""

from collections.abc import Sequence

import streamlit as st

from han.app import components, plain
from han.app.file import reading, review_table
from han.app.file.results import Results
from han.app.file.upload import Upload
from han.corpus import Note
from han.display import counted

_MOST_LABELS_DRAWN = 30
_MOST_LABELS_NARROW = 6


def show(upload: Upload, runs: Sequence[Results]) -> None:
    narrow = all(len(run.model.labels) <= _MOST_LABELS_NARROW for run in runs if run.scores)
    abreast = min(len(runs), 2 if narrow else 1)
    for start in range(0, len(runs), abreast):
        for column, run in zip(st.columns(abreast), runs[start:], strict=False):
            with column.container(border=True):
                _scores(upload, run, beside=narrow and abreast == 1)


def _scores(upload: Upload, run: Results, beside: bool) -> None:
    name, scores = run.model.name, run.scores
    if not scores:
        reason = run.withheld or "No row has both a text and a label."
        note = Note(f"No scores for {name}. {reason}", "Map them" if run.withheld else "")
        st.info(reading.worded(note))
        return
    left, right = st.columns([2, 3]) if beside else (st.container(), st.container())
    low, high = scores["interval"]
    unlabelled = f"; {run.unlabelled:,} more with no label" if run.unlabelled else ""
    left.html(
        f'<div class="score"><small>{plain.html(name)}</small>'
        f"<div>{scores['accuracy']:.1%}<span> accuracy</span></div>"
        f"<p>95% interval {100 * low:.1f} to {high:.1%}, "
        f"on {counted(scores['count'], 'review')}{unlabelled}</p>"
        f"<p>Always guessing the commonest label: {scores['majority_baseline']:.1%}</p>"
        f"<p>Macro F1 {scores['macro_f1']:.3f}</p></div>"
    )
    if len(run.model.labels) > _MOST_LABELS_DRAWN:
        left.caption("There are too many labels to draw a confusion matrix.")
        return
    left.caption("Click a cell of the matrix to list its reviews below.")
    with right:
        _matrix(upload, run, scores["confusion"])


def _matrix(upload: Upload, run: Results, counts: Sequence[Sequence[int]]) -> None:
    key = upload.key(f"confusion-{run.model.hash[:12]}-{hash(run.model.name)}")

    def choose() -> None:
        cell = st.session_state[key]["cell"]
        review_table.choose_cell(upload, run, (cell[0], cell[1]) if cell else None)

    chosen = review_table.chosen_cell(upload, run)
    components.mount("confusion", js=["confusion.js"], css=["confusion.css"])(
        key=key,
        data={"counts": counts, "names": run.label_names, "chosen": chosen},
        on_cell_change=choose,
    )
