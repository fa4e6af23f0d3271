"""One row of a file as the models read it, for the file page and the Train page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from han.app import components, jobs, models, plain
from han.app.file import waiting
from han.errors import HanError
from han.explain import Explanation, wording
from han.explain.classifier import Classifier
from han.progress import Progress

_Found = tuple[list[Explanation], list[str]]  # and why any of them has no breakdown


def heatmaps(chosen: Sequence[Classifier], text: str, where: str, label: str, key: str) -> None:
    _draw([models.explain(model, text) for model in chosen], where, label, key)


def breakdowns(chosen: Sequence[Classifier], text: str, where: str, label: str, key: str) -> None:
    """With the heatmaps. A model may be slow, so this is a job, which the next row stops."""
    names, state = tuple(model.name for model in chosen), st.session_state
    wanted = text, names, [model.hash for model in chosen]
    asked, job = state.get(f"{key}-job", (None, None))
    if asked != wanted:
        if job:
            job.stop()
        lane, title = jobs.lane(names, len(text)), f"Weighing the phrases of {where.lower()}"
        job = jobs.Job(partial(_read, chosen, text), lane, title)
        state[f"{key}-job"] = wanted, job
    if jobs.soon_done([job]):
        results, refusals = job.result()
        _draw(results, where, label, key)
        for refusal in refusals:
            st.caption(plain.markdown(refusal))
    else:
        heatmaps([model for model in chosen if model.is_han], text, where, label, key)
        waiting.show([job])


def _read(chosen: Sequence[Classifier], text: str, progress: Progress) -> _Found:
    results, refusals = [model.explain(text) for model in chosen], []
    for at, model in enumerate(chosen):
        try:
            if results[at].has_verdict:
                results[at] = results[at].with_breakdown(model.breakdown(text, progress=progress))
        except HanError as error:
            refusals.append(str(error))
    return results, refusals


def _draw(results: Sequence[Explanation], where: str, label: str, key: str) -> None:
    said = [(f"{each.checkpoint}:", wording.verdict(each)) for each in results]
    parts = "".join(
        f"<span>{plain.html(name)} <b>{plain.html(value)}</b></span>"
        for name, value in [("", where), ("Labelled", label), *said]
        if value
    )
    st.html(f'<p class="verdict-line">{parts}</p>')
    if results:
        components.heatmap(results, {}, key)
