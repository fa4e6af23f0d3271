"""Long work in the background. Tasks take short turns, and stand aside for a pasted review.

Python runs one thread at a time, so a busy task would slow every answer many times over.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any, Generic, TypeVar

from han.progress import Progress

T = TypeVar("T")

TURN = 0.1  # seconds
SHORT_WAIT = 0.3  # seconds that a page waits before it shows progress
LONGEST_WAIT = 1.0  # seconds that a task waits, so that nothing holds it up for good

_changed = threading.Condition()
_queue: list["_Worker"] = []  # the first has the turn
_urgent: list[object] = []


@contextmanager
def paused() -> Iterator[None]:
    """Tasks pause while this block runs."""
    _urgent.append(mine := object())
    try:
        yield
    finally:
        with _changed:
            _urgent.remove(mine)
            _changed.notify_all()


def take_turns() -> None:
    """In a task: let others go ahead if it is their turn, or end here if it was stopped."""
    if isinstance(worker := threading.current_thread(), _Worker):
        if _urgent or monotonic() > worker.turn_ends:
            with _changed:
                worker.leave_queue()
                _queue.append(worker)
                _changed.wait_for(worker.may_go_on, LONGEST_WAIT)
            worker.turn_ends = monotonic() + TURN
        if worker.stopped:
            raise CancelledError


def soon_done(tasks: Sequence["Task[Any]"]) -> bool:
    """Whether all are done, now or in a moment."""
    wait([task.future for task in tasks if not task.stopped], SHORT_WAIT)
    return all(task.done for task in tasks)


class _Worker(threading.Thread):
    turn_ends, stopped = 0.0, False

    def may_go_on(self) -> bool:
        return self.stopped or (_queue[0] is self and not _urgent)

    def leave_queue(self) -> None:
        with _changed:
            if self in _queue:
                _queue.remove(self)
            _changed.notify_all()


class Task(Generic[T]):
    """Runs `work(progress)`, which should call `progress` several times a second."""

    def __init__(self, title: str, work: Callable[[Progress], T]) -> None:
        self.title, self._work = title, work
        self.start()

    def start(self) -> None:
        """From the beginning."""
        future = Future[T]()
        worker: _Worker = _Worker(target=lambda: self._run(worker, future), daemon=True)
        self.share, self.future, self._worker = 0.0, future, worker
        worker.start()

    def stop(self) -> None:
        with _changed:
            self._worker.stopped = not self.done
            _changed.notify_all()

    @property
    def stopped(self) -> bool:
        return self._worker.stopped

    @property
    def done(self) -> bool:
        return self.future.done()

    def result(self) -> T:
        """Waits for it, and raises the work's error if it ended in one."""
        return self.future.result()

    def _run(self, worker: _Worker, future: Future[T]) -> None:
        def progress(share: float) -> None:
            take_turns()
            self.share = share

        try:
            progress(0)
            finish = partial(future.set_result, self._work(progress))
        except Exception as error:
            finish = partial(future.set_exception, error)
        with _changed:
            worker.leave_queue()
            if not worker.stopped:
                finish()
