"""Altair charts: learning curves, and the paper's Figures 3 and 4."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from han.display import counted, one_line

Chart = Any  # Altair's chained calls lose their type
BLUE, GREY = "#0891D1", "#A9B3C1"


def learning_curve(curve: Sequence[dict[str, float]]) -> Chart:
    points = [
        (int(each["reviews"]), float(each["accuracy"]), float(each["loss"])) for each in curve
    ]
    return (
        alt.Chart(pd.DataFrame(points, columns=["reviews", "accuracy", "loss"]), height=200)
        .properties(title=alt.Title("Validation accuracy", fontSize=13))
        .mark_line(point=alt.OverlayMarkDef(color=BLUE), color=BLUE)
        .encode(
            x=alt.X("reviews:Q", title="Reviews seen").axis(format="~s", tickCount=4),
            y=alt.Y("accuracy:Q", title=None).axis(format=".2~%", tickCount=4).scale(zero=False),
            tooltip=[
                alt.Tooltip("reviews:Q", format=","),
                alt.Tooltip("accuracy:Q", format=".1%"),
                "loss:Q",
            ],
        )
    )


def histograms(histogram: dict[str, Any], names: Sequence[str]) -> None:
    """Draws one word's p_w over all reviews, then for each label, all on one scale."""
    counts = np.array(histogram["counts"], dtype=float)  # (labels, bins)
    means, totals = np.array(histogram["means"]), counts.sum(axis=1)
    panels = [("All reviews", counts.sum(axis=0), means @ totals / max(totals.sum(), 1))]
    panels += zip(map(one_line, names), counts, means, strict=True)
    tallest = max(row.max() / max(row.sum(), 1) for _, row, _ in panels)
    height = 230 if len(panels) <= 6 else 170
    for at, (name, row, mean) in enumerate(panels):
        if at % 3 == 0:
            columns = st.columns(3, gap="medium")
        chart = _histogram(row, name, mean, tallest, BLUE if at else GREY)
        columns[at % 3].altair_chart(chart.properties(height=height))


def _histogram(row: Any, name: str, mean: float, tallest: float, colour: str) -> Chart:
    edges, total = np.linspace(0, 1, len(row) + 1).round(3), int(row.sum())
    frame = pd.DataFrame(
        {"from": edges[:-1], "to": edges[1:], "share": row / max(total, 1), "uses": row}
    )
    subtitle = f"mean {mean:.2f}, from {counted(total, 'use')}" if total else "never used"
    return (
        alt.Chart(
            frame, title=alt.Title(name, subtitle=subtitle, subtitleColor="#7B8696", limit=300)
        )
        .mark_bar(color=colour)
        .encode(
            x=alt.X("from:Q", bin="binned", title="Word attention")
            .scale(domain=[0, 1])
            .axis(values=[0, 0.25, 0.5, 0.75, 1], format=".2~f"),
            x2="to:Q",
            y=alt.Y("share:Q", title=None).scale(domain=[0, tallest]).axis(format="%", tickCount=3),
            tooltip=["from:Q", "to:Q", "uses:Q"],
        )
    )
