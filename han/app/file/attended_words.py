"""The most attended words of a file, and on request one word's attention."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from han.app import charts, plain
from han.app.file.answers import has_han_attention
from han.app.file.results import Results
from han.app.file.review_table import choose_run
from han.app.file.upload import Upload
from han.display import counted
from han.evaluation.word_statistics import histogram

_SENTENCES_SHOWN = 100


@st.fragment
def show(upload: Upload, runs: Sequence[Results]) -> None:
    run = choose_run(upload, "As read by", runs)
    if not has_han_attention(run.model):
        lack = f"This counts a HAN's attention to words, and {run.model.name} has none."
        st.info(plain.markdown(f"{lack} Open a review to see its reasons."))
        return
    st.caption("The most attended words, by predicted label.")
    rows = "".join(
        f"<dt>{plain.html(name)}</dt><dd>{plain.html(', '.join(words))}</dd>"
        for at, name in enumerate(run.label_names)
        if (words := run.answers.most_attended(at))
    )
    st.html(f'<dl class="top-words">{rows}</dl>')
    word, hint = upload.field("word", ""), "Type a word or a phrase"
    typed = st.text_input(
        "Follow one word", word.value, 100, placeholder=hint, width=300, **word.widget
    )
    if typed.strip():
        _one_word(upload, run, typed.strip())


def _one_word(upload: Upload, run: Results, word: str) -> None:
    uses = run.answers.uses(word)
    if not len(uses.rows):
        st.info(plain.markdown(f"“{word}” is not in these reviews."))
        return
    groups, names = run.groups()
    groups, kind = groups[uses.rows], "true" if run.scores else "predicted"
    st.caption(f"Its share of its sentence's attention: in all reviews, then by {kind} label.")
    charts.histograms(histogram(uses.weights, groups, len(names)), names)

    bar = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    chosen = upload.field("word-label", None, str | None)
    first = names.index(chosen.value) if chosen.value in names else None
    label = bar.selectbox(
        "Sentences from", names, first, placeholder="All labels", width=260, **chosen.widget
    )
    span = upload.field("word-weights", (0.0, 1.0), tuple[float, float])
    low, high = bar.slider("with attention", 0.0, 1.0, span.value, 0.05, width=300, **span.widget)
    wanted = (low <= uses.weights) & (uses.weights <= high)
    wanted &= groups == names.index(label) if label else True
    order = np.flatnonzero(wanted)[np.argsort(-uses.weights[wanted], kind="stable")]
    rows = [
        (
            run.reviews.numbers[uses.rows[at]],
            names[groups[at]],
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
    strongest = f"The {len(rows):,} strongest of " if len(rows) < len(order) else ""
    st.caption(plain.markdown(f"{strongest}{counted(len(order), 'use')} of “{word}”."))
