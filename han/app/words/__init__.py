"""The page for one word across many reviews."""
