"""A visitor's file and the work on it, which goes on through clicks and changes of page."""

import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread
from typing import Generic, TypeVar

from han.analysis.collection import Predictions, Progress, Reviews
from han.classifier import Classifier
from han.corpus import open_corpus, open_table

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


class Upload:
    def __init__(self, name: str, content: bytes | memoryview) -> None:
        self._folder = TemporaryDirectory(prefix="han-")
        self.path = Path(
            self._folder.name, Path(name.replace("\0", "")).name[-60:].strip(".") or "upload"
        )
        self.path.write_bytes(content)
        self.columns = open_table(self.path).columns
        self.run: Run | None = None

    def run_on(self, text_column: str, label_column: str | None) -> "Run":
        if self.run is None or self.run.columns != (text_column, label_column):
            self.run = Run(self.path, text_column, label_column)
        return self.run


class Run:
    """One choice of columns: the reviews, and each checkpoint's predictions once asked for."""

    def __init__(self, path: Path, text_column: str, label_column: str | None) -> None:
        self.columns = text_column, label_column
        corpus = replace(open_corpus(path, text_column, label_column), label_column=label_column)
        self._stop = Event()
        weakref.finalize(self, self._stop.set)  # a run that nobody holds any more stops
        self.reading = Task("Reading the file", lambda report: Reviews(corpus, report), self._stop)
        self._predicting: dict[tuple[str, str], Task[Predictions]] = {}

    def predictions(self, model: Classifier) -> Task[Predictions]:
        """Call once `reading` is done."""
        key, reviews = (model.name, model.hash), self.reading.future.result()
        if key not in self._predicting:
            self._predicting[key] = Task(
                f"{model.name} is reading {len(reviews):,} reviews",
                lambda report: Predictions(reviews, model, report),
                self._stop,
            )
        return self._predicting[key]
