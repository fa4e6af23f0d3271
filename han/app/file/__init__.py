"""The page for a whole file of reviews."""
