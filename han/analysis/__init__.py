"""Comparison, metrics and word statistics. Every analysis runs with no UI."""
