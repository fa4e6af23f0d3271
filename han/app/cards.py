"""The models that a visitor may choose, and their cards. Nothing here loads a network."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from han.app import cache, visitor
from han.app.workspace import Workspace
from han.display import one_line
from han.errors import HanError, ModelError
from han.explain.methods import METHODS
from han.locations import asset
from han.models import checkpoint, listing
from han.models.checkpoint import card

OPEN_ON = "HAN_OPEN_ON"  # environment variable: the name that a first visit starts on
_KINDS = {"hf": "A Hugging Face model, {}.", "py": "Your own model, {}."}

Listed = Mapping[str, listing.Source]
_at_start: dict[str, listing.Source] = {}


def note_those_at_start() -> None:
    """They stay listed, so that a file which goes missing is a fault and not an unknown name."""
    _at_start.update(listing.available())


def listed_for(key: str | None) -> Listed:
    """Everyone's models, then those that this visitor has trained."""
    shared = _at_start | listing.available()
    with suppress(HanError):  # a workspace that can't be read must not stop the other models
        own = Workspace(key).models() if key else []
        return shared | {each.name: each.path for each in own[::-1] if each.name not in shared}
    return shared


def listed() -> Listed:
    """For the visitor whose page is running."""
    return listed_for(visitor.key())


def opening(among: Listed) -> str | None:
    return os.getenv(OPEN_ON) or next(iter(among), None)


def path(name: str, among: Listed) -> Path:
    """A visitor names a listed checkpoint, never a path."""
    found = among.get(name)
    if not (isinstance(found, Path) and found.is_file()):
        fault = HanError if found is None else ModelError
        raise fault(f'The model "{name}" is gone. Put it back, or choose another.')
    return found


def catalog(among: Listed) -> dict[str, Any]:
    """What the browser must know of the models: `Catalog` in scripts/view.js."""
    return {
        "checkpoints": [{"name": name} | introduction(each) for name, each in among.items()],
        "opening": opening(among),
        "examples": [(each["name"], each["text"]) for each in json.loads(asset("examples.json"))],
        "methods": [(name, each.title, each.measures) for name, each in METHODS.items()],
    }


def introduction(source: listing.Source) -> dict[str, Any]:
    if isinstance(source, str):
        kind, _, place = source.partition(listing.ORDER)[0].partition(":")
        return {"about": _KINDS[kind].format(place), "examples": []}

    def read_card() -> dict[str, Any]:
        found = checkpoint.peek_card(source)
        return {"about": one_line(card.summary(found)), "examples": [*card.examples(found).items()]}

    try:
        status = source.stat()
        return cache.remembered((source, status.st_mtime_ns, status.st_size), read_card)
    except OSError:  # the page says why, once it is chosen
        return {"about": "", "examples": []}
