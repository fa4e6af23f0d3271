"""A `Figure` -> HTML, SVG, PNG, LaTeX and the terminal."""
