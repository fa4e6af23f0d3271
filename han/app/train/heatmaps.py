"""The model's heatmaps on the held-out rows, and the rows that it gains and loses."""

from collections.abc import Sequence
from itertools import compress
from math import ceil
from typing import TypeVar

import streamlit as st

from han.app import models, plain
from han.app.file import waiting
from han.app.file.row import heatmaps
from han.app.file.upload import Upload
from han.app.jobs import Job
from han.app.train.dataset import Corrections, Dataset
from han.app.train.training import Result
from han.app.workspace import Item
from han.evaluation.paired import paired_in_words
from han.evaluation.predictions import Scored, predict, rows_of
from han.explain.classifier import Classifier
from han.progress import Progress

T = TypeVar("T")
_AT_ONCE = 3


def paged(items: Sequence[T], size: int, key: str) -> Sequence[T]:
    """The items of the page that the visitor has chosen."""
    pages = ceil(len(items) / size)
    page = st.pagination(pages, key=f"{key}-{pages}", max_visible_pages=5) if pages > 1 else 1
    return items[(page - 1) * size : page * size]


def _scoring(upload: Upload, dataset: Dataset, result: Result, model: Classifier) -> Job[Scored]:
    """A model on the held-out rows, as they were corrected for the latest run."""

    def work(progress: Progress) -> Scored:
        rows, made = result.held_out, result.corrections
        texts = rows_of(dataset.text(row, made) for row in rows)
        found = predict(model, texts, lambda _: progress(0))
        return found.scored_by([dataset.label(row, made) for row in rows])

    return upload.task((model.hash, result.models), f"Scoring {model.name}", work)


def held_out(upload: Upload, dataset: Dataset, result: Result, model: Classifier) -> None:
    if waiting.finished([job := _scoring(upload, dataset, result, model)]):
        wrong = list(compress(result.held_out, ~job.result().right))
        groups = {"Held-out rows": result.held_out, "Its mistakes": wrong}
        _browse(dataset, result, [model], groups, "held")


def comparison(
    upload: Upload, dataset: Dataset, result: Result, model: Classifier, earlier: Sequence[Item]
) -> None:
    name, *more = names = [each.name for each in earlier]
    if more:
        name = st.selectbox("Compare with", names, key=f"against-{model.name}", width=260)
    both, rows = [models.load(name), model], result.held_out
    if not waiting.finished(jobs := [_scoring(upload, dataset, result, each) for each in both]):
        return
    before, after = (job.result() for job in jobs)
    paired = after.against(before)
    conclusion, figures = map(plain.markdown, paired_in_words(paired, name, model.name))
    show = (
        st.info if paired.could_be_chance else st.success if paired.difference > 0 else st.warning
    )
    show(f"**{conclusion}** {figures}")
    note = (
        f"On the same held-out rows, with your corrections, {name} scores "
        f"{before.right.mean():.1%} and {model.name} {after.right.mean():.1%}."
    )
    if result.corrections != Corrections():
        note += f" So {name}'s score may differ from the one that it had before."
    if relabelled := len(dataset.held_out & result.corrections.labels.keys()):
        note += (
            f" You corrected {relabelled:,} of their labels. The audit points only to rows that "
            "are hard for a model, so both accuracies may now be a little high."
        )
    st.markdown(plain.markdown(note))
    groups = {
        "Gained": [rows[at] for at in paired.gained],
        "Lost": [rows[at] for at in paired.lost],
    }
    _browse(dataset, result, both, groups, "paired")


def _browse(
    dataset: Dataset,
    result: Result,
    chosen: Sequence[Classifier],
    groups: dict[str, list[int]],
    key: str,
) -> None:
    key = f"{key}-{chosen[0].name}-{chosen[-1].name}"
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
            label = dataset.label(row, result.corrections)
            heatmaps(chosen, text, dataset.place(row), label, f"train-heatmap-{at}")
