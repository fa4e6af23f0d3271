"""Explanations -> HTML, SVG, PNG, LaTeX and the terminal, all by way of one `Figure`."""
