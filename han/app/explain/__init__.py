"""The main page: one review, under one checkpoint or several."""
