"""A file through a checkpoint: its answers, their CSV, and word statistics."""
