"""The web app: a folder a page, and beside them what the pages share."""

import streamlit as st

from han.locations import asset
from han.ui import components, explain, file, how, models, words
from han.ui.explain import link


def main() -> None:
    logo = asset("logo.svg")
    st.set_page_config(page_title="han", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(f"<style>{asset('heatmap.css')}{asset('page.css')}</style>")
    components.page_script()
    link.open_once()
    pages = [
        st.Page(explain.page, title="Explain a review", url_path="explain", default=True),
        st.Page(file.page, title="Explore a file", url_path="file"),
        st.Page(words.page, title="Words", url_path="words"),
        st.Page(how.page, title="How it works", url_path="how"),
    ]
    st.navigation(pages, position="top").run()
    models.warm_up()
