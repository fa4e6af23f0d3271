"""The web app. Only this package imports streamlit."""

import streamlit as st

from han.locations import ASSETS, asset
from han.ui import components, explain, explore, how, link, models, words


def main() -> None:
    logo = asset("logo.svg")
    st.set_page_config(page_title="han", page_icon=logo, layout="wide")
    st.logo(logo, size="large")
    st.html(ASSETS / "page.css")
    components.page_script()
    link.open_once()
    pages = [
        st.Page(explain.page, title="Explain a review", url_path="explain", default=True),
        st.Page(explore.page, title="Explore a file", url_path="file"),
        st.Page(words.page, title="Words", url_path="words"),
        st.Page(how.page, title="How it works", url_path="how"),
    ]
    st.navigation(pages, position="top").run()
    models.warm_up()
