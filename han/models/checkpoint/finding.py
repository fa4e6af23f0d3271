"""Finding checkpoints by name: the bundled ones, and those that the user lists."""

import os
from collections.abc import Iterable
from pathlib import Path

from han import locations
from han.errors import HanError
from han.models.checkpoint.format import SUFFIX

EXTRA_CHECKPOINTS = "HAN_CHECKPOINTS"  # environment variable: more files or folders to list
_PREFERRED = ("yelp", "amazon", "imdb", "topics", "chinese")


def available() -> dict[str, Path]:
    """Checkpoints by name, the default first: the bundled ones, then those of HAN_CHECKPOINTS."""
    bundled = {path.stem: path for path in sorted(locations.CHECKPOINTS.glob(f"*{SUFFIX}"))}
    found = {name: bundled[name] for name in _PREFERRED if name in bundled} | bundled
    for place in map(Path, filter(None, os.getenv(EXTRA_CHECKPOINTS, "").split(os.pathsep))):
        taken = set(map(os.path.realpath, found.values()))
        for path in sorted(place.glob(f"*{SUFFIX}")) if place.is_dir() else [place]:
            if (real := os.path.realpath(path)) not in taken:
                taken.add(real)
                found[unused_name(path.stem, found)] = path
    return found


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or "name-2" where that is taken."""
    used = set(taken)
    candidates = (name, *(f"{name}-{number}" for number in range(2, len(used) + 2)))
    return next(candidate for candidate in candidates if candidate not in used)


def find(name: str | os.PathLike[str] | None = None) -> tuple[str, Path]:
    """The name and file for a listed name, a path, or None for the default."""
    listed = available()
    if name is None:
        if not listed:
            raise HanError("There are no checkpoints. Make one with `han train`.")
        return next(iter(listed.items()))
    if not isinstance(name, str | os.PathLike):
        raise HanError(f"A checkpoint is a name or a path, not {type(name).__name__}.")
    if isinstance(name, str) and name in listed:
        return name, listed[name]
    path = Path(os.path.expanduser(name))
    if not os.path.isfile(path):
        raise HanError(
            f'There is no checkpoint "{name}". Give the path of a {SUFFIX} file, '
            f"or one of: {', '.join(listed) or '(none are installed)'}."
        )
    return path.stem, path
