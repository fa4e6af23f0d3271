"""Downloads of the current view, and its link."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from han.explanation import Explanation, compare
from han.explanation.drawing import WIDEST, Options
from han.explanation.exports import FORMATS, export, png_refusal
from han.render import png
from han.ui import plain
from han.ui.explain import link


def toolbar(results: Sequence[Explanation], shading: Options, view: link.Query) -> None:
    bar = st.container(horizontal=True, vertical_alignment="center")
    buttons = bar.container(horizontal=True, gap="xsmall", width="content")
    with bar.popover("Figure options", type="tertiary", icon=":material/tune:"):
        options = shading | _figure_options(results)
    no_png = png_refusal(results, options)
    figure = compare(results) if len(results) > 1 else results[0]
    for name, kind in FORMATS.items():
        buttons.download_button(
            kind.title,
            partial(export, figure, name, options),  # made only when clicked
            f"han-{'comparison' if len(results) > 1 else 'heatmap'}{kind.suffix}",
            kind.mime,
            key=f"download-{name}",
            icon=":material/download:",
            on_click="ignore",
            disabled=name == "png" and bool(no_png),
        )
    if bar.button("Share link", icon=":material/link:", type="tertiary"):
        link.share(view)
    text = results[0].text
    if remark := no_png or ("" if text.isascii() else png.missing_glyphs(text)):
        st.caption(plain.markdown(remark))


def _figure_options(results: Sequence[Explanation]) -> Options:
    first, count = results[0], len(results[0].sentence_ends)
    width = st.number_input(
        "Width in pixels",
        min_value=40 + 140 * len(results),
        max_value=WIDEST,
        value=None,
        step=20,
        placeholder="Automatic",
        help="96 to the inch. One column of a paper is about 320.",
    )
    start, stop = st.slider("Sentences", 1, count, (1, count)) if count > 1 else (1, 1)
    true_label = st.selectbox(
        "True label",
        list(first.label_names),
        index=None,
        format_func=first.label_names.__getitem__,
        placeholder="Not shown",
    )
    return Options(width=width, sentences=range(start - 1, stop), true_label=true_label)
