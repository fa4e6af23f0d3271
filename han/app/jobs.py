"""All work in the background. A job waits only for its like, and stands aside for typing.

Python runs one thread at a time, so a busy job would slow every answer many times over. Work is
a function of `progress`. It calls that several times a second, and is paused or stopped there.
"""

import asyncio
import io
import os
import subprocess
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import Context
from threading import Event, Lock
from time import monotonic
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from cachetools import LRUCache, cached

from han.locations import PACKAGE
from han.progress import PAUSE, Progress, give_way

T = TypeVar("T")

AT_ONCE = 3  # jobs in a lane; few, which bounds memory
SHORT_WAIT = 0.3  # seconds that a page waits before it shows progress
LONGEST_PAUSE = 1.0  # seconds, so that nothing holds a job up for good
_LEAST_TURN = 0.1  # seconds that a job goes on after so long a pause
_LULL = 0.02  # seconds after a quick answer; on a busy server, the next one comes within them
_NICENESS = 5  # a third of the server's share of a core; with less, a busy machine starves it
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

_lock = Lock()
_ahead: list[object] = []  # the quick answers that are being made
_quiet_from = 0.0
_stops = WeakSet[Event]()


@cached(LRUCache(256), lambda kind, size=0, **_: (kind, len(str(size))), Lock())
def lane(kind: Hashable, size: int = 0, *, at_once: int = AT_ONCE) -> Executor:
    """Where work of one kind queues, with that whose size is in the same power of ten."""
    return ThreadPoolExecutor(at_once)


class Job(Generic[T]):
    def __init__(self, work: Callable[[Progress], T], lane: Executor, title: str = "") -> None:
        self._work, self._lane, self.title = work, lane, title
        self.start()

    def start(self) -> None:
        """From the beginning."""
        self.share, self._stop = 0.0, Event()
        with _lock:
            _stops.add(self._stop)
        self.future = self._lane.submit(Context().run, self._run, self._stop)

    def stop(self) -> None:
        if not self.done:
            self._stop.set()

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def done(self) -> bool:
        return self.future.done() and not self.stopped

    def result(self) -> T:
        """Waits for it, and raises the work's error if it ended in one."""
        return self.future.result()

    def _run(self, stop: Event) -> T:
        turn_ends = 0.0

        def pause() -> None:
            nonlocal turn_ends
            deadline = monotonic() + LONGEST_PAUSE
            while _is_busy() and monotonic() > turn_ends and not stop.wait(_LULL / 2):
                if monotonic() > deadline:
                    turn_ends = monotonic() + _LEAST_TURN
            if stop.is_set():
                raise CancelledError

        def progress(share: float) -> None:
            pause()
            self.share = share

        PAUSE.set(pause)
        pause()
        return self._work(progress)


class PausingFile(io.FileIO):
    """A job that reads this is paused or stopped there, though its reader takes no `progress`."""

    def readinto(self, buffer: Any) -> int | None:
        give_way()
        return super().readinto(buffer)


def soon_done(jobs: Sequence[Job[Any]]) -> bool:
    """Whether all are done, now or in a moment."""
    wait([job.future for job in jobs if not job.stopped], SHORT_WAIT)
    return all(job.done for job in jobs)


def stop_all() -> None:
    """Python waits for its threads before it ends."""
    with _lock:
        for stop in _stops:
            stop.set()


@contextmanager
def going_first() -> Iterator[None]:
    """Jobs pause while this block runs, and for a moment after."""
    global _quiet_from
    _ahead.append(mine := object())
    try:
        yield
    finally:
        _quiet_from = monotonic() + _LULL
        _ahead.remove(mine)


def _is_busy() -> bool:
    return bool(_ahead) or monotonic() < _quiet_from


async def first(work: Callable[[Progress], T], kind: Hashable = None) -> T:
    """For work of milliseconds that someone is waiting to see.

    Each kind has one thread: more would only fight over the interpreter, and take twice as long.
    """
    with going_first():
        queue = lane(("first", kind), at_once=1)
        return await asyncio.wrap_future(queue.submit(work, lambda _: None))


async def later(work: Callable[[Progress], T], lane: Executor) -> T:
    """Cancelling this stops the work."""
    job = Job(work, lane)
    try:
        return await asyncio.wrap_future(job.future)
    finally:
        job.stop()


def run_module(arguments: Sequence[str], progress: Progress, seconds: float) -> int:
    """The exit code of `python -m ARGUMENTS`, on one thread at low priority, or TimeoutError."""
    paths = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.getenv("PYTHONPATH")]))
    deadline = monotonic() + seconds
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", *arguments],
        stdin=subprocess.DEVNULL,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": paths},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    try:
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, min(19, os.nice(0) + _NICENESS))
        while monotonic() < deadline:
            progress(0)
            with suppress(subprocess.TimeoutExpired):
                return process.wait(0.2)
        raise TimeoutError
    finally:
        process.kill()
        process.wait()
