"""Many results -> scores, word statistics and their charts. Every analysis runs with no UI."""
