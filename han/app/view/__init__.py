"""What a visitor is looking at, its link and its picture. Nothing here imports streamlit."""
