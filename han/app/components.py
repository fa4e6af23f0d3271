"""What several pages draw: components, the live heatmap, and a word's histograms."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import streamlit as st
from streamlit.runtime import Runtime

from han.app.view import picture
from han.display import one_line
from han.explanation import Explanation
from han.explanation.drawing import Options, draw
from han.locations import asset
from han.render.html import heatmap as heatmap_html


def mount(
    name: str,
    js: Sequence[str],
    css: Sequence[str] = (),
    html: str | None = None,
    isolated: bool = True,
) -> Callable[..., Any]:
    """A component made of assets. Its scripts are joined into one module, in the order given."""
    return _registered(name, tuple(js), tuple(css), html, isolated, Runtime.instance())


@cache
def _registered(
    name: str,
    js: tuple[str, ...],
    css: tuple[str, ...],
    html: str | None,
    isolated: bool,
    _runtime: Runtime,
) -> Callable[..., Any]:
    return st.components.v2.component(
        f"han_{name}",
        html=html and asset(html),
        css="\n".join(map(asset, css)) or None,
        js="\n".join(map(asset, js)),
        isolate_styles=isolated,
    )


def heatmap(results: Sequence[Explanation], options: Options, key: str) -> None:
    """A heatmap to look at, in pages if it is long."""
    pages = picture.pages(results[0], options)
    page = pages[0]
    if len(pages) > 1:
        page = st.selectbox(
            paging_note(results[0], pages),
            pages,
            format_func=page_title,
            key=f"{key}-page-{hash(results[0].text)}",
            width=460,
        )
    mount("heatmap", js=["heatmap.js", "heatmap-mount.js"], css=["heatmap.css"])(
        key=key, data=heatmap_html(draw(results, page, **options))
    )


def paging_note(result: Explanation, pages: Sequence[range]) -> str:
    return f"The model read all {len(result.ids):,} words, drawn here in {len(pages)} pages."


def page_title(page: range) -> str:
    return f"Words {page.start + 1:,} to {page.stop:,}"


def histograms(histogram: dict[str, Any], names: Sequence[str]) -> None:
    from han.app import charts

    panels = charts.attention_histograms(histogram, [one_line(name) for name in names])
    for first in range(0, len(panels), 3):
        for column, chart in zip(st.columns(3, gap="medium"), panels[first:], strict=False):
            column.altair_chart(chart)
