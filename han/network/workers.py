"""Torch's threads, shared out among batches: a GRU's steps are too small to split among them."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock, Thread
from typing import TypeVar

import torch

T = TypeVar("T")
_MOST_WORKERS = 4  # more would mostly wait for the interpreter's lock


def run_in_parallel(work: Callable[[T], None], batches: Iterable[T]) -> None:
    threads = torch.get_num_threads()
    each = map if threads == 1 else _pool(threads, os.getpid()).map
    list(each(work, batches))


@cache
def _pool(threads: int, _process: int) -> ThreadPoolExecutor:
    """Kept for the life of the process. A forked child has no threads, so it makes its own."""
    workers, lock = min(threads, _MOST_WORKERS), Lock()

    def limit_this_thread() -> None:
        # set_num_threads sets the caller's count, and also the default for threads that start
        # later. So a throwaway thread puts the default straight back.
        with lock:
            restore = Thread(target=torch.set_num_threads, args=[torch.get_num_threads()])
            torch.set_num_threads(threads // workers)
            restore.start()
            restore.join()

    return ThreadPoolExecutor(workers, "han-reader", limit_this_thread)
