"""Checkpoints: the file format, the card, and finding them. Nothing here needs torch."""

from han.models.checkpoint.finding import EXTRA_CHECKPOINTS, available, find, unused_name
from han.models.checkpoint.format import (
    SUFFIX,
    Checkpoint,
    content_hash,
    peek_card,
    read,
    read_metadata,
    save,
)

__all__ = [
    "EXTRA_CHECKPOINTS",
    "SUFFIX",
    "Checkpoint",
    "available",
    "content_hash",
    "find",
    "peek_card",
    "read",
    "read_metadata",
    "save",
    "unused_name",
]
