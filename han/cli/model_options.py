"""What a command's -c may name. Only loading a model imports torch."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from han.explain.classifier import Classifier

HELP = "a name, a path, hf:ORG/NAME or py:MODULE:NAME"
VERBATIM = "read it all: page text, replies and markup too"


def files(names: Iterable[str | None]) -> list[Path]:
    """Those of the checkpoints among them, which no output may replace."""
    from han.models.checkpoint import find
    from han.models.listing import is_foreign

    return [find(name)[1] for name in names if not is_foreign(name)]


def load(name: str | None) -> "Classifier":
    from han.explain.loading import resolve

    return resolve(name)
