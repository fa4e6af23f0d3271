"""Finding the review in a text that was copied from a web page."""
