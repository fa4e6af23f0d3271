"""The bare Streamlit page that the app's answer time is set against."""

import streamlit as st

st.text(st.text_area("Review"))
