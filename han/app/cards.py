"""The checkpoints that a visitor may choose, and their cards. Nothing here loads a network."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from han.app import cache, visitor
from han.app.workspace import Workspace
from han.display import one_line
from han.errors import HanError
from han.locations import asset
from han.models import checkpoint
from han.models.checkpoint import card
from han.progress import Progress

OPEN_ON = "HAN_OPEN_ON"  # environment variable: the name that a first visit starts on

Listed = Mapping[str, Path]


def listed_for(key: str | None) -> Listed:
    """Everyone's checkpoints, then those that this visitor has trained."""
    shared = checkpoint.available()
    with suppress(HanError):  # a workspace that can't be read must not stop the other models
        own = Workspace(key).models() if key else []
        return shared | {each.name: each.path for each in own[::-1] if each.name not in shared}
    return shared


def listed() -> Listed:
    """For the visitor whose page is running."""
    return listed_for(visitor.key())


def opening(among: Listed) -> str | None:
    return os.getenv(OPEN_ON) or next(iter(among), None)


def name_of(place: Path) -> str:
    """The listed name of a file, or of the first in a folder."""
    for name, file in checkpoint.available().items():
        if place.resolve() in (file.resolve(), file.parent.resolve()):
            return name
    raise HanError(f"{place} holds no {checkpoint.SUFFIX} file.")


def path(name: str, among: Listed) -> Path:
    """A visitor names a listed checkpoint, never a path."""
    found = among.get(name)
    if not (found and found.is_file()):
        raise HanError(
            f'The file of the checkpoint "{name}" is gone. Put it back, or choose another.'
        )
    return found


def read(name: str) -> tuple[dict[str, str], card.Card]:
    """A checkpoint's labels with their display names, and its card."""
    stored = checkpoint.read_metadata(path(name, listed()))
    return stored.labels, stored.card


def catalog(among: Listed) -> dict[str, Any]:
    """What the browser must know of the checkpoints: `Catalog` in scripts/view.js."""
    return {
        "checkpoints": [{"name": name} | _introduction(file) for name, file in among.items()],
        "opening": opening(among),
        "examples": [(each["name"], each["text"]) for each in json.loads(asset("examples.json"))],
    }


def _introduction(file: Path) -> dict[str, Any]:
    def read_card() -> dict[str, Any]:
        found = checkpoint.peek_card(file)
        return {"about": one_line(card.summary(found)), "examples": [*card.examples(found).items()]}

    try:
        status = file.stat()
        return cache.remembered((file, status.st_mtime_ns, status.st_size), read_card)
    except OSError:  # the page says why, once it is chosen
        return {"about": "", "examples": []}


def first_to_read(text: str, among: Listed, progress: Progress) -> str:
    """The first checkpoint that can read the text, or ""."""
    for done, (name, file) in enumerate(among.items()):
        progress(done / len(among))
        with suppress(HanError):  # a damaged file reads nothing
            stored = checkpoint.read_metadata(file)
            if stored.make_vocabulary().read(stored.make_tokenizer().split(text)).readable:
                return name
    return ""
