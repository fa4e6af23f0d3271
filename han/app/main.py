"""The frame of every page: styles and navigation."""

from functools import cache

import streamlit as st

from han.app import models, plain, sidebar, tab
from han.app.checkpoints import page as checkpoints
from han.app.explain import page as explain
from han.app.file import page as file
from han.app.lab import page as lab
from han.app.words import page as words
from han.locations import asset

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
        st.Page(lab.page, title="Attention lab", url_path="how"),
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
