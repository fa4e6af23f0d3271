"""What several pages draw: components, and the live heatmap."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from han.explain import Explanation
from han.explain.drawing import draw
from han.explain.options import Options
from han.locations import ASSETS, PACKAGE
from han.render.html import pair

SCRIPTS = Path(__file__).parent / "scripts"
HEATMAP_STYLES = [ASSETS / "heatmap.css", *sorted((PACKAGE / "render").glob("*.css"))]
PAGE_WORDS = 1500

# Streamlit runs a component's script from a blob, where no relative import works. So that script
# only fetches the real module from our route, under whatever path the app is served at.
_LOADER = """
const root = location.pathname.replace(/(\\/(explain|file|words|how|train|checkpoints))?\\/?$/, "");
const { default: draw } = await import(`${location.origin}${root}/api/page/scripts/%s`);
export default (component) => draw({ ...component, data: component.data[0] });
"""


def component(
    script: Path, html: Path | None = None, css: Sequence[Path] = (), isolated: bool = True
) -> Callable[..., Any]:
    """A component whose script is an ES module in this package. Call the result to draw it."""
    name = script.relative_to(PACKAGE)
    mount = st.components.v2.component(
        "_".join(["han", *name.with_suffix("").parts]),
        html=_text(html) if html else None,
        css="\n".join(map(_text, css)) or None,
        js=_LOADER % name.as_posix(),
        isolate_styles=isolated,
    )
    # Streamlit sends a list as it is. To tell whether other data is a table, it imports pandas.
    return lambda data=None, **options: mount(data=[data], **options)


@cache
def _text(file: Path) -> str:
    return file.read_text("utf-8")


def heatmap(results: Sequence[Explanation], options: Options, key: str) -> None:
    """A heatmap to look at, with any breakdown, in pages if it is long."""
    pages = word_pages(results[0], options)
    page = pages[0]
    if len(pages) > 1:
        page = st.selectbox(
            paging_note(results[0], pages),
            pages,
            format_func=page_title,
            key=f"{key}-page-{hash(results[0].text)}",
            width=460,
        )
    component(SCRIPTS / "lone-heatmap.js", css=HEATMAP_STYLES)(
        key=key, data=pair(draw(results, page, dim=True, **options))
    )


def word_pages(result: Explanation, options: Options) -> list[range]:
    """The excerpt's words, in runs that a browser draws at once."""
    chosen, firsts = options.get("sentences"), result.firsts
    words = range(result.word_count)
    if isinstance(chosen, range):
        words = words[firsts[chosen.start] : firsts[chosen.stop]]
    return [words[at : at + PAGE_WORDS] for at in range(0, len(words), PAGE_WORDS)]


def paging_note(result: Explanation, pages: Sequence[range]) -> str:
    return f"The model read all {result.word_count:,} words, drawn here in {len(pages)} pages."


def page_title(page: range) -> str:
    return f"Words {page.start + 1:,} to {page.stop:,}"
