"""The one cache of results. A key says all that its result depends on, so visitors share it."""

import pickle
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")
MAX_BYTES = 64_000_000
_ENTRY_BYTES = 300  # a key, and the cache's own bookkeeping

# Results are kept pickled, so that their size is known and no caller can change one.
_results: LRUCache[bytes, bytes] = LRUCache(MAX_BYTES, lambda value: len(value) + _ENTRY_BYTES)
_lock = Lock()


def get(key: object) -> Any:
    """Raises KeyError where nothing is kept."""
    digest = _digest(key)
    with _lock:
        kept = _results[digest]
    return pickle.loads(kept)


def remembered(key: object, compute: Callable[[], T]) -> T:
    try:
        result: T = get(key)
    except KeyError:
        result = compute()
        digest, kept = _digest(key), pickle.dumps(result)
        if len(kept) < MAX_BYTES // 4:  # one result must not push out all the others
            with _lock:
                _results[digest] = kept
    return result


def _digest(key: object) -> bytes:
    return sha256(ascii(key).encode()).digest()
