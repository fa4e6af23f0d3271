"""`han.load`, and the one cache of loaded checkpoints."""

import os
from pathlib import Path
from threading import Condition

from cachetools import LRUCache, cached

from han.errors import HanError
from han.explain.classifier import Classifier
from han.models import checkpoint
from han.models.hierarchical.model import HAN

_CACHE_BYTES = 200_000_000  # of weights


def load(name: str | os.PathLike[str] | None = None, *, called: str | None = None) -> Classifier:
    """A listed name or a path; with neither, the default. A file is read once until it changes."""
    name, path = checkpoint.find(name)
    try:
        status = path.stat()
    except OSError as error:
        raise HanError(f"Can't read the checkpoint {path}: {error.strerror}.") from error
    return _load(
        called or name, path.resolve(), (status.st_ino, status.st_mtime_ns, status.st_size)
    )


def _size(model: Classifier) -> int:
    """Clipped, so that the cache holds 4 checkpoints however large, and 64 however small."""
    return min(max(model.han.embedding.nbytes, _CACHE_BYTES // 64), _CACHE_BYTES // 4)


@cached(LRUCache(_CACHE_BYTES, _size), condition=Condition())
def _load(name: str, path: Path, _version: tuple[int, ...]) -> Classifier:
    return Classifier(HAN(name, path))
