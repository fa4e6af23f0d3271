"""Long work in the background, which reports its progress and takes turns."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

Progress = Callable[[float], None]
T = TypeVar("T")
_one_task_at_a_time = Lock()


class Task(Generic[T]):
    """Work on a thread of its own, which stops when `stop` is set."""

    def __init__(self, title: str, work: Callable[[Progress], T], stop: Event) -> None:
        self.title, self.share, self.future = title, 0.0, Future[T]()
        self._stop = stop
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[Progress], T]) -> None:
        with _one_task_at_a_time:
            try:
                self._report(0)
                self.future.set_result(work(self._report))
            except Exception as error:  # raised again in the page, by result()
                self.future.set_exception(error)

    def _report(self, share: float) -> None:
        if self._stop.is_set():
            raise CancelledError
        self.share = share
