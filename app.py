"""Run with `streamlit run app.py`."""

import streamlit as st

from han.app import main, server

app = st.App(
    main.main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan
)
