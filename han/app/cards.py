"""The listed checkpoints as a visitor meets them. Nothing here loads a network."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from han import checkpoint
from han.checkpoint import card
from han.errors import HanError
from han.locations import asset
from han.text import Tokenizer
from han.text.vocabulary import Vocabulary

OPEN_ON = "HAN_OPEN_ON"  # environment variable: the name that a first visit starts on
_KEPT = 32


def opening() -> tuple[str, ...]:
    if name := os.getenv(OPEN_ON):
        return (name,)
    return tuple(checkpoint.available())[:1]


def name_of(place: Path) -> str:
    """The listed name of a file, or of the first in a folder."""
    for name, file in checkpoint.available().items():
        if place.resolve() in (file.resolve(), file.parent.resolve()):
            return name
    raise HanError(f"{place} holds no {checkpoint.SUFFIX} file.")


def path(name: str) -> Path:
    """A visitor names a listed checkpoint, never a path."""
    found = checkpoint.available().get(name)
    if not (found and found.is_file()):
        raise HanError(
            f'The file of the checkpoint "{name}" is gone. Put it back, or choose another.'
        )
    return found


def read(name: str) -> tuple[dict[str, str], card.Card]:
    """A checkpoint's labels with their display names, and its card."""
    stored = _weightless(*_version(name))
    return stored.labels, stored.card


def first_to_read(text: str, names: Sequence[str]) -> str | None:
    for name in names:
        with suppress(HanError):  # a damaged file reads nothing
            tokenizer, vocabulary = _language(*_version(name))
            if vocabulary.read(tokenizer.split(text)).readable:
                return name
    return None


def _version(name: str) -> tuple[Path, int, int]:
    status = (file := path(name)).stat()
    return file, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=_KEPT)
def _weightless(file: Path, *_changed: int) -> checkpoint.Checkpoint:
    return replace(checkpoint.read(file), tensors={})


@lru_cache(maxsize=_KEPT)
def _language(file: Path, *changed: int) -> tuple[Tokenizer, Vocabulary]:
    stored = _weightless(file, *changed)
    return stored.make_tokenizer(), stored.make_vocabulary()


def examples(name: str) -> dict[str, str]:
    """Title -> text: the checkpoint's own, or else our reviews."""
    with suppress(HanError):  # the page says why it can't be read
        if own := card.examples(read(name)[1]):
            return own
    return _reviews()


@cache
def _reviews() -> dict[str, str]:
    return {each["name"]: each["text"] for each in json.loads(asset("examples.json"))}
