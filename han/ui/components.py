"""What several pages draw: the live heatmap, the page's script, and a word's histograms."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime

from han.display import one_line
from han.explanation import Explanation
from han.explanation.drawing import Options, draw
from han.locations import asset
from han.render import html

PAGE_WORDS = 1500


@cache
def _component(name: str, _runtime: Runtime) -> Callable[..., Any]:
    if name == "page":
        return st.components.v2.component("han_page", js=asset("page.js"))
    return st.components.v2.component(
        "han_heatmap",
        html='<div class="han"><div class="han-body"></div>\n'
        '<div class="han-tip" hidden></div></div>',
        css=html.stylesheet(),
        js=asset("heatmap.js"),
    )


def page_script() -> None:
    _component("page", Runtime.instance())(key="page-script")


def text_token(text: str) -> int:
    """Stands for a text in the browser, where numbers have 53 bits."""
    return hash(text) % 2**48


def heatmap(
    results: Sequence[Explanation],
    options: Options,
    key: str,
    on_clicks: Callable[[], None] | None = None,
    acknowledged: int = 0,
) -> None:
    """Draw a heatmap, in pages if it is long. With `on_clicks`, words can be struck out."""
    words, text = range(len(results[0].ids)), text_token(results[0].text)
    pages = [words[first : first + PAGE_WORDS] for first in words[::PAGE_WORDS]]
    page = pages[0]
    if len(pages) > 1:
        page = st.selectbox(
            f"The model read all {len(words):,} words, drawn here in {len(pages)} pages.",
            pages,
            format_func=lambda page: f"Words {page.start + 1:,} to {page.stop:,}",
            key=f"{key}-page-{text}",
            width=460,
        )
    _component("heatmap", Runtime.instance())(
        key=key,
        data={
            "html": html.heatmap(draw(results, page, **options)),
            "text": text,
            "strikable": on_clicks is not None,
            "acknowledged": acknowledged,
        },
        on_clicks_change=on_clicks or (lambda: None),
    )


def histograms(histogram: dict[str, Any], names: Sequence[str]) -> None:
    from han.analysis import charts

    panels = charts.attention_histograms(histogram, [one_line(name) for name in names])
    for first in range(0, len(panels), 3):
        for column, chart in zip(st.columns(3, gap="medium"), panels[first:], strict=False):
            column.altair_chart(chart)
