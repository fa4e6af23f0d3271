"""The attention lab: the equations, on the visitor's own review."""
