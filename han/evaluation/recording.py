"""Writing an evaluation into a checkpoint's card."""

from pathlib import Path

from han import checkpoint
from han.checkpoint.card import Card


def record(path: Path, report: Card) -> None:
    """Write an evaluation into the card of the checkpoint at `path`."""
    stored, scores = checkpoint.read(path), dict(report)
    if "explanations" in scores:
        stored.card["explanations"] = scores.pop("explanations")
    if scores:
        stored.card["test"] = scores
    checkpoint.save(stored, path)
