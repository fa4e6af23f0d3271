"""The web app: a folder a page, and beside them what the pages share."""

from functools import cache

import streamlit as st

from han.locations import asset
from han.ui import checkpoints, explain, file, how, models, plain, sidebar, tab, words

_STYLES = ("heatmap.css", "page.css", "desk.css", "cards.css", "file.css")


def main() -> None:
    logo = asset("logo.svg")
    st.set_page_config(page_title="han", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(_styles())
    pages = [
        st.Page(explain.page, title="Explain a review", url_path="explain", default=True),
        st.Page(file.page, title="Explore a file", url_path="file"),
        st.Page(words.page, title="Words", url_path="words"),
        st.Page(how.page, title="Attention lab", url_path="how"),
        st.Page(checkpoints.page, title="Checkpoints", url_path="checkpoints"),
    ]
    page = st.navigation(pages, position="top")
    file.keep_uploads()
    tab.listen()
    sidebar.listen()
    tab.answer()
    if page is pages[0]:  # it draws its box while it waits for the tab, and its own notices
        page.run()
    elif tab.visit().applied:
        plain.warnings(tab.visit().notices)
        page.run()
    models.warm_up()
    for name in tab.view().checkpoints[:1]:
        models.warm_up_tokenizer(name)


@cache
def _styles() -> str:
    return f"<style>{''.join(map(asset, _STYLES))}</style>"
