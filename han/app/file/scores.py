"""Each checkpoint's scores, its confusion matrix, and how it compares with the first."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st

from han.app import components, plain
from han.app.file import reading, review_table
from han.app.file.results import Results
from han.app.file.upload import Upload
from han.data import Note
from han.display import counted
from han.evaluation.paired import paired_in_words
from han.evaluation.seen import seen_warning

_HERE = Path(__file__).parent
_MOST_LABELS_DRAWN = 30
_MOST_LABELS_NARROW = 6


def show(upload: Upload, runs: Sequence[Results]) -> None:
    narrow = all(len(run.model.labels) <= _MOST_LABELS_NARROW for run in runs if run.scores)
    abreast = min(len(runs), 2 if narrow else 1)
    for start in range(0, len(runs), abreast):
        for column, run in zip(st.columns(abreast), runs[start:], strict=False):
            with column.container(border=True):
                _scores(upload, run, beside=narrow and abreast == 1)
    for at, run in enumerate(runs):
        if first := run.baseline(runs):
            _comparison(upload, first, run, at)


def _scores(upload: Upload, run: Results, beside: bool) -> None:
    name, scores = run.model.name, run.scores
    if not scores:
        reason = run.withheld or "No row has both a text and a label."
        note = Note(f"No scores for {name}. {reason}", "Map them" if run.withheld else "")
        st.info(reading.worded(note))
        return
    if warning := seen_warning(name, run.answers.seen):
        st.warning(plain.markdown(warning))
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
    if unreadable := scores["unreadable"]:
        left.warning(plain.markdown(_on_guesses(run, unreadable)))
    if len(run.model.labels) > _MOST_LABELS_DRAWN:
        left.caption("There are too many labels to draw a confusion matrix.")
        return
    left.caption("Click a cell of the matrix to list its reviews below.")
    with right:
        _matrix(upload, run, scores["confusion"])


def _on_guesses(run: Results, unreadable: int) -> str:
    said = f"This counts {counted(unreadable, 'review')} that {run.model.name} cannot read"
    if not len(others := run.scored.right[run.scored.counted & run.predictions.readable]):
        return f"{said}, and no others. It is the score of guessing."
    return f"{said}, where it only guesses. On the other {len(others):,} it is {others.mean():.1%}."


def _comparison(upload: Upload, first: Results, run: Results, at: int) -> None:
    paired = run.scored.against(first.scored)
    conclusion, figures = paired_in_words(paired, first.model.name, run.model.name)
    with st.container(border=True):
        st.markdown(f"**{plain.markdown(conclusion)}** {plain.markdown(figures)}")
        bar = st.container(horizontal=True)
        for part, rows in (("gained", paired.gained), ("lost", paired.lost)):
            if rows:
                bar.button(
                    f"List the {counted(len(rows), 'row')} {part}",
                    key=upload.key(f"{part}-{at}"),
                    on_click=review_table.choose_part,
                    args=(upload, run, part),
                )


def _matrix(upload: Upload, run: Results, counts: Sequence[Sequence[int]]) -> None:
    key = upload.key(f"confusion-{run.model.hash[:12]}-{hash(run.model.name)}")

    def choose() -> None:
        cell = st.session_state[key]["cell"]
        review_table.choose_part(upload, run, (cell[0], cell[1]) if cell else None)

    part = review_table.chosen_part(upload, run)
    chosen = None if isinstance(part, str) else part
    components.component(_HERE / "confusion.js", css=[_HERE / "confusion.css"])(
        key=key,
        data={"counts": counts, "names": run.label_names, "chosen": chosen},
        on_cell_change=choose,
    )
