"""The bare Streamlit page that the app's times are set against. It imports torch, as any must."""

import streamlit as st
import torch  # noqa: F401

st.text(st.text_area("Review", "An echo"))
