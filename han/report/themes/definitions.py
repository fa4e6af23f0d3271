"""Themes that a user defines by examples, and the file that keeps them for next month."""

import json
from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec

from han.display import one_line
from han.errors import HanError
from han.report.themes import grammar

TRACKED = ""
MAX_BYTES, MOST_THEMES, LONGEST_EXAMPLE = 2_000_000, 1000, 2000


class Definition(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    examples: tuple[str, ...]
    among: str = TRACKED  # by itself; or else ranked among "complaints", "praise" or a label's
    hidden: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.among, self.name


class _File(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    themes: list[Definition]


def define(
    name: str, examples: Iterable[str], among: str = TRACKED, hidden: bool = False
) -> Definition:
    name, examples = one_line(name), tuple(filter(None, map(one_line, examples)))
    if not name:
        raise HanError("A theme needs a name.")
    if not examples or not all(map(grammar.words, examples)):
        raise HanError(f'The theme "{name}" needs examples with words in them.')
    if max(map(len, examples)) > LONGEST_EXAMPLE:
        raise HanError(
            f'An example of "{name}" is over {LONGEST_EXAMPLE:,} characters. Give one sentence.'
        )
    return Definition(name, examples, among, hidden)


def joined(old: Sequence[Definition], new: Sequence[Definition]) -> tuple[Definition, ...]:
    """A new theme takes the place of an old one of its name."""
    replaced = {each.key for each in new}
    return (*(each for each in old if each.key not in replaced), *new)


def to_json(definitions: Iterable[Definition]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_File(1, list(definitions))), indent=1) + b"\n"


def from_json(content: bytes, file: str) -> tuple[Definition, ...]:
    refusal = f"{file} is not a file of saved themes"
    if len(content) > MAX_BYTES:
        raise HanError(f"{refusal}: it is over {MAX_BYTES // 10**6} MB.")
    try:
        themes = msgspec.convert(json.loads(content), _File).themes
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise HanError(f"{refusal}: {error}. Save them on the file page.") from error
    if len(themes) > MOST_THEMES:
        raise HanError(f"{file} has over {MOST_THEMES:,} themes.")
    return tuple(define(*msgspec.structs.astuple(each)) for each in themes)
