"""The frame of every page: styles, navigation and the theme."""

from functools import cache
from pathlib import Path

import streamlit as st

from han.app import components, libraries, visitor
from han.app.checkpoints import page as checkpoints
from han.app.explain import page as explain
from han.app.file import page as file
from han.app.lab import page as lab
from han.app.train import page as train
from han.app.words import page as words
from han.locations import asset

_HERE = Path(__file__).parent


def main() -> None:
    logo = asset("logo.svg")
    st.set_page_config(page_title="han", page_icon=logo, layout="wide", initial_sidebar_state=256)
    st.logo(logo, size="large")
    st.html(_styles())
    pages = [
        st.Page(explain.page, title="Explain a review", url_path="explain", default=True),
        st.Page(file.page, title="Explore a file", url_path="file"),
        st.Page(train.page, title="Train", url_path="train"),
        st.Page(words.page, title="Words", url_path="words"),
        st.Page(lab.page, title="Attention lab", url_path="how"),
        st.Page(checkpoints.page, title="Checkpoints", url_path="checkpoints"),
    ]
    page = st.navigation(pages, position="top")
    components.component(components.SCRIPTS / "theme.js")(key="theme")
    if visitor.identify():
        if page.url_path not in ("", "how"):
            libraries.import_for_other_pages()
        page.run()


@cache
def _styles() -> str:
    """Every page's page.css."""
    files = sorted(_HERE.rglob("page.css"))
    return f"<style>{''.join(file.read_text('utf-8') for file in files)}</style>"
