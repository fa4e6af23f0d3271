"""Checkpoints: the file format, the card, and finding them. Nothing here needs torch."""

from han.checkpoint.finding import EXTRA_CHECKPOINTS, available, find, unused_name
from han.checkpoint.format import FORMAT_VERSION, SUFFIX, Checkpoint, content_hash, read, save

__all__ = [
    "EXTRA_CHECKPOINTS",
    "FORMAT_VERSION",
    "SUFFIX",
    "Checkpoint",
    "available",
    "content_hash",
    "find",
    "read",
    "save",
    "unused_name",
]
