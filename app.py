"""Run with `streamlit run app.py`."""

from han.app.main import main

main()
