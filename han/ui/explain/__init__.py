"""The main page: one review, under one checkpoint or several."""

import json
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from han.errors import HanError
from han.explanation import Explanation, wording
from han.explanation.drawing import Options, heading
from han.locations import asset
from han.render import html
from han.text import check_text
from han.ui import components, models, plain, sidebar
from han.ui.explain import downloads, link, strikes

if TYPE_CHECKING:
    from han.classifier import Classifier


def page() -> None:
    plain.title(
        "What did the model read?", "Paste a review to see its verdict, and where it looked."
    )
    if names := sidebar.checkpoints():
        _review(names, sidebar.shading(len(names)))
        sidebar.cards(names)


@st.fragment  # a new text or a click reruns only this
def _review(names: list[str], options: Options) -> None:
    if len(names) == 1:
        box, *slots = st.columns([3, 2], gap="medium")
    else:
        box, slots = st.container(), list(st.columns(len(names)))
    with box:
        text, actions = _review_box(tall=len(names) == 1)
    view = link.describe(text, names, options)
    messages = st.container()  # so that what follows keeps its place as they come and go
    with messages:
        link.keep_true(view)
        loaded = _load(text, names)
    if not loaded:
        return
    with plain.refusals():
        whole = [models.explain(model, text) for model in loaded]
        struck = strikes.of(text)
        spans = struck.spans(whole[0])
        results = [models.explain(model, text, spans) for model in loaded]
        with messages:
            results, options = _ready_to_shade(loaded, whole, results, spans, options, actions)
        cards = [slot.container(border=True, key=f"verdict-{at}") for at, slot in enumerate(slots)]
        for card, before, after in zip(cards, whole, results, strict=False):
            _verdict(card, before, after, compact=len(names) > 2)
        components.heatmap(results, options, strikes.KEY, struck.receive, struck.acknowledged)
        actions.button(
            "Restore all", icon=":material/undo:", on_click=struck.restore, disabled=not spans
        )
        st.caption(
            "Point at a word for its numbers. Click a word, or a sentence's block, to strike it "
            "out. Attention shows where the model looked, not why it decided."
        )
        downloads.toolbar(results, options, view)


@cache
def _examples() -> dict[str, str]:
    return {each["name"]: each["text"] for each in json.loads(asset("examples.json"))}


def _review_box(tall: bool) -> tuple[str, DeltaGenerator]:
    """The text, and the row of buttons under it."""
    state, examples = st.session_state, _examples()
    state.setdefault("text", next(iter(examples.values())))
    text = st.text_area(
        "Review",
        key="text",
        height=150 if tall else 84,
        placeholder="Paste a review",
        label_visibility="collapsed",
        persist_state="session",
    )
    shown = next((name for name, example in examples.items() if example == text), None)
    if state.get("example", "") != shown:
        state.example = shown
    st.pills(
        "Examples",
        list(examples),
        key="example",
        on_change=lambda: state.update(text=examples.get(state.example, state.text)),
        label_visibility="collapsed",
        wrap=True,
        size="small",
    )
    actions = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    actions.button("Explain", type="primary")  # leaving the box is what sends the text
    return text, actions


def _load(text: str, names: Sequence[str]) -> list["Classifier"]:
    """The checkpoints that load. Each of the others says why not."""
    loaded = []
    with plain.refusals():
        check_text(text)
        for name in names:
            with plain.refusals():
                loaded.append(models.load(name))
    return loaded


def _ready_to_shade(
    loaded: Sequence["Classifier"],
    whole: Sequence[Explanation],
    results: list[Explanation],
    spans: models.Spans,
    options: Options,
    actions: DeltaGenerator,
) -> tuple[list[Explanation], Options]:
    """Add effects where they are wanted; fall back to attention where a shading can't be had."""
    try:
        if options["shading"] == "difference" and sum(each.has_attention for each in results) != 2:
            raise HanError("A difference needs two checkpoints that have attention.")
        if options["shading"] == "effect":
            chosen, text = _effect_label(loaded[0], actions), whole[0].text
            targets = [chosen if chosen in each.probabilities else each.label for each in whole]
            results = [
                result.with_effects(models.effects(model, text, spans, str(target)))
                for model, result, target in zip(loaded, results, targets, strict=True)
            ]
    except HanError as error:
        st.warning(plain.markdown(f"{error} Attention is shown instead."))
        return results, options | Options(shading="paper")
    return results, options


def _effect_label(model: "Classifier", actions: DeltaGenerator) -> str | None:
    return actions.selectbox(
        "Effect on",
        model.labels,
        index=None,
        format_func=lambda label: f"Effect on {model.label_names[label]}",
        placeholder="Effect on the verdict",
        label_visibility="collapsed",
        width=220,
    )


def _verdict(card: DeltaGenerator, whole: Explanation, result: Explanation, compact: bool) -> None:
    name, sureness = wording.label_name(result), wording.sureness(result)
    headline = f"{plain.html(name)}<span>, {plain.html(sureness)} sure</span>"
    change = wording.change(whole, result) if result.struck else ""
    card.html(
        f'<div class="verdict{" compact" * compact}" role="status">'
        f"<small>{plain.html(result.checkpoint)}</small>"
        f'<div title="{plain.html(wording.verdict(result))}">'
        f"{headline if result.kept.any() else wording.verdict(result)}</div>"
        f"<p>{plain.html(change)}</p></div>"
        f'<div class="han probabilities">{html.bars(heading(result))}</div>'
    )
