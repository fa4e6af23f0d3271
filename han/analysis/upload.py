"""A visitor's file and the work on it, which goes on through clicks and changes of page."""

import weakref
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from han.analysis.predictions import Predictions
from han.analysis.reviews import Reviews
from han.analysis.tasks import Task
from han.classifier import Classifier
from han.corpus import ReadOptions, open_table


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
        corpus = ReadOptions((text_column,), label_column or "").open(path)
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
