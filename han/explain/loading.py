"""`han.load` and `han.wrap`, and the caches of what is loaded."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached

from han.errors import HanError, ModelError
from han.explain.classifier import Classifier
from han.models import checkpoint, listing, transformer
from han.models.function import Function, imported
from han.models.hierarchical.model import HAN

_CACHE_BYTES = 200_000_000  # of checkpoints' weights
_TRANSFORMER_BUDGET = 800

Name = str | os.PathLike[str] | None
Order = Iterable[object] | None


def wrap(
    predict_proba: Callable[[list[str]], Any],
    labels: Iterable[object],
    name: str = "model",
    *,
    order: Order = None,
    budget: int = 5_000,
    batch_size: int = 32,
    timeout: float | None = 60,
) -> Classifier:
    """A function from a list of texts to their probabilities, in the order of `labels`.

    `order` lists the labels from the worst to the best, where han cannot find it. One question
    asks for `budget` texts at most, `batch_size` at a time, and waits `timeout` seconds for each.
    """
    model = Classifier(Function(predict_proba, labels, str(name), timeout), budget, batch_size)
    return model.copy(model.name, order)


def load(name: Name = None, *, order: Order = None, called: str | None = None) -> Classifier:
    """A listed name, a path or "hf:ORG/NAME"; with none, the default. Each is read once."""
    if isinstance(name, str) and name.startswith("py:"):
        raise HanError(f"{name} would run code, so only a command line may name it. Use han.wrap.")
    listed = listing.available()
    name = next(iter(listed), None) if name is None else name
    if isinstance(name, str) and listing.is_foreign(source := listed.get(name, name)):
        model = _foreign(called or (name if name in listed else listing.name_of(name)), source)
    else:
        name, path = checkpoint.find(name)
        try:
            status = path.stat()
        except OSError as error:
            raise HanError(f"Can't read the checkpoint {path}: {error.strerror}.") from error
        version = status.st_ino, status.st_mtime_ns, status.st_size
        model = _checkpoint(called or name, path.resolve(), version)
    return model if order is None else model.copy(model.name, order)


def resolve(value: str | None) -> Classifier:
    """Any value of a command's -c. It may run code, so nothing but a command line may give it."""
    if value and value.startswith("py:"):
        return _foreign(listing.name_of(value), value)
    return load(value)


def _size(model: Classifier) -> int:
    """Clipped, so that the cache holds 4 checkpoints however large, and 64 however small."""
    return min(max(model.han.embedding.nbytes, _CACHE_BYTES // 64), _CACHE_BYTES // 4)


@cached(LRUCache(_CACHE_BYTES, _size), condition=Condition())
def _checkpoint(name: str, path: Path, _version: tuple[int, ...]) -> Classifier:
    return Classifier(HAN(name, path))


def _foreign(name: str, source: Any) -> Classifier:
    folder = Path(os.path.expanduser(source.partition(listing.ORDER)[0][3:]))
    files = sorted(folder.iterdir()) if source.startswith("hf:") and folder.is_dir() else []
    return _open(name, source, *((each.resolve(), each.stat().st_mtime_ns) for each in files))


@cached(LRUCache(8), condition=Condition())
def _open(name: str, source: str, *_versions: object) -> Classifier:
    source, _, typed = source.partition(listing.ORDER)
    order = typed.split(",") if typed else None
    if source.startswith("hf:"):
        model = transformer.Transformer(name, os.path.expanduser(source[3:]))
        return Classifier(model, _TRANSFORMER_BUDGET, transformer.BATCH_SIZE).copy(name, order)
    found = imported(source)
    if isinstance(found, Classifier):
        found.model.name = name  # by which its faults are told
        return found.copy(name, order)
    if not (hasattr(found, "predict_proba") and hasattr(found, "classes_")):
        raise ModelError(
            f"{source} is a {type(found).__name__}, and not a classifier. Make it with han.wrap, "
            "or give it predict_proba and classes_."
        )
    return wrap(found.predict_proba, found.classes_, name, order=order)
