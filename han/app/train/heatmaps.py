"""The model's heatmaps on the held-out rows, and the rows that it gains and loses."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

import streamlit as st

from han.app import cards, components, models, plain
from han.app.train.dataset import Dataset
from han.app.train.workspace import Result
from han.evaluation.paired import compare, paired_in_words
from han.explain.classifier import Classifier
from han.explain.wording import verdict

T = TypeVar("T")
_AT_ONCE = 3


def paged(items: Sequence[T], size: int, key: str) -> Sequence[T]:
    """The items of the page that the visitor has chosen."""
    pages = ceil(len(items) / size)
    page = st.pagination(pages, key=f"{key}-{pages}", max_visible_pages=5) if pages > 1 else 1
    return items[(page - 1) * size : page * size]


def place(dataset: Dataset, row: int) -> str:
    where = dataset.rows[row].place
    return where[:1].upper() + where[1:]


def heatmap(chosen: Sequence[Classifier], text: str, label: str, where: str, key: str) -> None:
    results = [models.explain(model, text) for model in chosen]
    verdicts = [
        f"{plain.html(each.checkpoint)}: <b>{plain.html(verdict(each))}</b>" for each in results
    ]
    given = [f"Labelled <b>{plain.html(label)}</b>"] if label else []
    parts = [f"<small>{plain.html(where)}</small>", *given, *verdicts]
    st.html(f'<p class="verdict-line">{"".join(f"<span>{part}</span>" for part in parts)}</p>')
    components.heatmap(results, {}, key)


def held_out(dataset: Dataset, result: Result, model: Classifier) -> None:
    verdicts = result.verdicts[result.name]
    wrong = [row for row, label in result.truth.items() if verdicts[row] != label]
    groups = {"Held-out rows": list(result.truth), "Its mistakes": wrong}
    _browse(dataset, result, [model], groups, "held")


def comparison(dataset: Dataset, result: Result, model: Classifier) -> None:
    listed = cards.listed()
    earlier = [name for name in reversed(result.verdicts) if name in listed and name != result.name]
    other = earlier[0]
    if len(earlier) > 1:
        other = st.selectbox("Compare with", earlier, key=f"against-{result.name}", width=260)
    rows = list(result.truth)
    right = [
        [result.verdicts[name][row] == result.truth[row] for row in rows]
        for name in (other, result.name)
    ]
    paired = compare(*right)
    conclusion, figures = map(plain.markdown, paired_in_words(paired, other, result.name))
    show = (
        st.info if paired.could_be_chance else st.success if paired.difference > 0 else st.warning
    )
    show(f"**{conclusion}** {figures}")
    note = "Both models are scored on the same held-out rows, with your corrections."
    if relabelled := len(dataset.held_out & result.corrections.labels.keys()):
        note += (
            f" You corrected {relabelled:,} of their labels. The audit points only to rows that "
            "are hard for a model, so both accuracies may now be a little high."
        )
    st.caption(note)
    groups = {
        "Gained": [rows[at] for at in paired.gained],
        "Lost": [rows[at] for at in paired.lost],
    }
    _browse(dataset, result, [models.load(other), model], groups, "paired")


def _browse(
    dataset: Dataset,
    result: Result,
    chosen: Sequence[Classifier],
    groups: dict[str, list[int]],
    key: str,
) -> None:
    key = f"{key}-{chosen[0].name}-{result.name}"
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        group = st.segmented_control(
            "Rows",
            list(groups),
            default=max(groups, key=lambda title: bool(groups[title])),
            required=True,
            format_func=lambda title: f"{title} ({len(groups[title]):,})",
            key=key,
            label_visibility="collapsed",
        )
        rows = paged(groups[group], _AT_ONCE, f"{key}-{group}")
    for at, row in enumerate(rows):
        with st.container(border=True):
            text = dataset.text(row, result.corrections)
            heatmap(chosen, text, result.truth[row], place(dataset, row), f"train-heatmap-{at}")
