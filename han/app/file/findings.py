"""What the checkpoints made of a file: a summary, scores, the table of reviews, and the words."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

import streamlit as st

from han.app import plain
from han.app.file import attended_words, gaps, kept, report, review_table, scores
from han.app.file.download import results_csv
from han.app.file.results import Results
from han.app.file.upload import Upload


def show(upload: Upload, runs: Sequence[Results], with_report: bool) -> None:
    _summary(upload, runs)
    if with_report:
        report.show(upload, runs[0])
    if any(runs[0].reviews.labels):
        st.header("Scores")
        scores.show(upload, runs)
    if len(runs) > 1:
        st.header("Where the models part")
        gaps.show(upload, runs)
    st.header("Reviews")
    review_table.show(upload, runs)
    st.header("Words")
    attended_words.show(upload, runs)


def _summary(upload: Upload, runs: Sequence[Results]) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.markdown(plain.markdown(runs[0].summary()), width="stretch")
    kind = "tsv" if runs[0].corpus.table.delimiter == "\t" else "csv"
    name = f"{PurePath(upload.name).stem}-results.{kind}"
    with bar:
        kept.offer(f"Results as {kind.upper()}", name, partial(results_csv, runs))
    lines = [*dict.fromkeys(line for run in runs for line in run.answers.cautions)]
    with st.container():
        for cause in dict.fromkeys(run.answers.unkept for run in runs if run.answers.unkept):
            st.warning(plain.markdown(f"These results are not kept. {cause}"))
        if lines:
            has_problems = any(any(run.answers.problems) for run in runs)
            lines += ["Rows with a problem are listed under Reviews, in “Problems”."] * has_problems
            (st.warning if has_problems else st.info)("  \n".join(map(plain.markdown, lines)))
