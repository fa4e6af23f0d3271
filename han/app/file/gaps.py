"""Where two models part on a file: the rows, and the words and phrases that recur in them."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from han.app import plain
from han.app.file import review_table, waiting
from han.app.file.answers import quote
from han.app.file.results import Results
from han.app.file.table_columns import Listed
from han.app.file.upload import Upload
from han.display import counted
from han.evaluation.gaps import GapPhrase, gaps, recurring, widest

_ROWS_LISTED = 100
_LEAD_IN = 40  # characters before a phrase


@st.fragment
def show(upload: Upload, runs: Sequence[Results]) -> None:
    first, second = pair = [runs[0], review_table.choose_run(upload, "Compared with", runs[1:])]
    ours, theirs = first.model, second.model
    worths = (ours.rating.scaled, theirs.rating.scaled) if ours.rating and theirs.rating else None
    gap = gaps(first.predictions, second.predictions, worths)
    if gap is None or not np.isfinite(gap).any():
        cause = (
            "share no labels, and no order from bad to good"
            if gap is None
            else "read no row in common"
        )
        advice = ours.order_advice or theirs.order_advice or ""
        st.info(plain.markdown(f"{ours.name} and {theirs.name} {cause}. {advice}"))
        return
    meaning = "the probability, in points, that they put on different labels"
    if worths:
        meaning = f"how much higher {theirs.name} rates a review than {ours.name} does, out of 100"
    st.caption(plain.markdown(f"The gap is {meaning}. Click a row to compare their reasons."))
    job = upload.task(
        ("gaps", ours.hash, theirs.hash),
        "Looking for phrases that recur in the gaps",
        lambda progress: recurring(list(first.reviews.texts()), gap, progress),
        by_text=True,
    )
    with st.container():
        phrase = _choose(upload, job.result()) if waiting.finished([job]) else None
    rows = sorted(phrase.rows, key=lambda row: -phrase.gap * gap[row]) if phrase else widest(gap)
    rows = np.array(rows[:_ROWS_LISTED])
    texts = [_from(first.reviews.text(row), phrase.text if phrase else "") for row in rows]
    review_table.listing(
        pair,
        rows,
        upload.key(f"gaps-{hash(phrase)}"),
        Listed("Text", texts, "prose"),
        rank=Listed("Gap", np.rint(100 * gap[rows]).astype(int), "number"),
        opened=rows[0] if phrase else -1,
    )


def _choose(upload: Upload, phrases: Sequence[GapPhrase]) -> GapPhrase | None:
    if not phrases:
        st.caption("No word or phrase goes with these gaps by more than chance.")
        return None
    titles = {
        each.text: f"“{each.text}” {100 * each.gap:+.0f} in {counted(len(each.rows), 'row')}"
        for each in phrases
    }
    field = upload.field("gap-phrase", None, str | None)
    chosen = st.pills(
        "What recurs in the gaps, and what it adds to a row's gap",
        list(titles),
        default=field.value if field.value in titles else None,
        format_func=lambda text: plain.markdown(titles[text]),
        wrap=True,
        **field.widget,
    )
    return next((each for each in phrases if each.text == chosen), None)


def _from(text: str, phrase: str) -> str:
    """From a little before the phrase, so that a table's cell shows it."""
    start = text.rfind(" ", 0, max(0, text.lower().find(phrase) - _LEAD_IN)) + 1
    return "…" * bool(start) + quote(text[start:])
