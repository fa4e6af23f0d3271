"""What the checkpoints made of a file: scores, the table of reviews, and the words."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from han.analysis import charts
from han.analysis.predictions import Predictions
from han.analysis.spreadsheet import results_csv
from han.analysis.words import histogram
from han.display import counted, one_line
from han.ui import components, plain
from han.ui.file import review_table

_MOST_LABELS_DRAWN = 30
_SENTENCES_SHOWN = 100


def show(runs: Sequence[Predictions], bar: DeltaGenerator) -> None:
    first = runs[0]
    bar.download_button(
        "Results as CSV",
        partial(results_csv, runs),
        "han-results.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )
    summary = f"{first.reviews.corpus.describe()} {counted(len(first.reviews), 'row')}."
    st.caption(plain.markdown(summary))
    if first.skipped.count:
        lines = "".join(f"\n- {plain.markdown(line)}" for line in first.skipped.lines())
        st.warning(f"No prediction for {counted(first.skipped.count, 'row')}:{lines}")
    if any(first.reviews.labels):
        st.header("Scores")
        for start in range(0, len(runs), 2):
            for column, run in zip(st.columns(min(len(runs), 2)), runs[start:], strict=False):
                _scores(column.container(border=True), run, beside=len(runs) == 1)
    st.header("Reviews")
    review_table.show(runs)
    st.header("Words")
    _words(runs)


def _scores(card: DeltaGenerator, run: Predictions, beside: bool) -> None:
    name, scores = run.model.name, run.scores
    if not scores:
        reason = run.withheld or "No row has both a text and a label."
        card.info(plain.markdown(f"No scores for {name}. {reason}"))
        return
    left, right = card.columns([2, 3]) if beside else (card, card)
    low, high = scores["interval"]
    left.html(
        f'<div class="verdict"><small>{plain.html(name)}</small>'
        f"<div>{scores['accuracy']:.1%}<span> accuracy</span></div>"
        f"<p>95% interval {100 * low:.1f} to {high:.1%}, on {scores['count']:,} reviews</p>"
        f"<p>Macro F1 {scores['macro_f1']:.3f}</p></div>"
    )
    if len(run.model.labels) > _MOST_LABELS_DRAWN:
        left.caption("There are too many labels to draw a confusion matrix.")
        return
    left.caption("Click a cell of the matrix to list its reviews below.")
    key = f"confusion-{name}-{review_table.generation()}"

    def select() -> None:
        cells = st.session_state[key]["selection"].get("cell") or []
        review_table.choose_cell(*[(name, each["row"], each["column"]) for each in cells[:1]])

    chart = charts.confusion(scores["confusion"], review_table.label_names(run))
    right.altair_chart(chart, key=key, on_select=select, alt="The confusion matrix")


@st.fragment
def _words(runs: Sequence[Predictions]) -> None:
    by_name = {run.model.name: run for run in runs}
    run = by_name[st.selectbox("As read by", by_name, width=220)] if len(runs) > 1 else runs[0]
    if not run.model.has_attention:
        st.info(plain.markdown(f"{run.model.name} has no attention to show."))
        return
    names = review_table.label_names(run)
    tops = {name: run.most_attended(at) for at, name in enumerate(names)}
    st.caption("The most attended words, by predicted label.")
    st.dataframe(
        pd.DataFrame(
            {name: pd.Series([word for word, _, _ in top], dtype=str) for name, top in tops.items()}
        ).fillna(""),
        hide_index=True,
        height="content",
    )
    st.session_state.setdefault("word", "good")
    typed = st.text_input("Follow one word", key="word", width=220, persist_state="session").strip()
    if typed:
        _one_word(run, typed, names)


def _one_word(run: Predictions, word: str, names: list[str]) -> None:
    uses = run.uses(word)
    if not len(uses.rows):
        st.info(plain.markdown(f"“{word}” is not a word of these reviews."))
        return
    labelled = bool((run.true_classes[uses.rows] >= 0).all())
    classes = (run.true_classes if labelled else run.predicted)[uses.rows]
    kind = "true" if labelled else "predicted"
    st.caption(f"Its share of its sentence's attention: in all reviews, then by {kind} label.")
    components.histograms(histogram(uses.weights, classes, len(names)), names)

    bar = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    label = bar.selectbox("Sentences from", names, index=None, placeholder="All labels", width=220)
    low, high = bar.slider("with attention", 0.0, 1.0, (0.0, 1.0), 0.05, width=300)
    wanted = (low <= uses.weights) & (uses.weights <= high)
    wanted &= classes == names.index(label) if label else True
    order = np.flatnonzero(wanted)[np.argsort(-uses.weights[wanted], kind="stable")]
    rows = [
        (
            uses.rows[at] + 1,
            names[classes[at]],
            uses.weights[at],
            run.sentence_at(uses.rows[at], uses.positions[at]),
        )
        for at in order[:_SENTENCES_SHOWN]
    ]
    st.dataframe(
        pd.DataFrame(rows, columns=["Row", "Label", "Attention", "Sentence"]),
        hide_index=True,
        column_config={
            "Attention": st.column_config.NumberColumn(format="%.2f"),
            "Sentence": st.column_config.TextColumn(width="large"),
        },
    )
    st.caption(
        plain.markdown(f"The {len(rows):,} strongest of {len(order):,} uses of “{one_line(word)}”.")
    )
