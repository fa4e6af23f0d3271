"""Benchmarks that anyone can rerun. docs/speed.md has the commands and the figures."""
