"""Run with `streamlit run app.py`."""

from han.ui import main

main()
