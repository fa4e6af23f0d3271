"""A visitor's file and the work on it, which goes on through clicks and changes of page."""

import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from han.app.file.predictions import Predictions, task_of
from han.app.file.reviews import COLUMNS_SHOWN, Reviews, shortened
from han.app.file.scratch import Scratch
from han.app.jobs import Job, lane, soon_done
from han.data import ColumnError, Corpus, Note, ReadOptions, Source, Table, read_table
from han.display import one_line
from han.errors import HanError
from han.explain.classifier import Classifier
from han.labels import LabelMap
from han.progress import Progress

T = TypeVar("T")
PREVIEW_ROWS = 20


@dataclass(frozen=True)
class Preview:
    table: Table
    rows: dict[int, list[str]]  # the first under the header, by their numbers
    corpus: Corpus | HanError  # or why its columns are not settled


class Upload:
    def __init__(self, name: str, content: bytes, need_labels: bool = False) -> None:
        self.name, self.id = one_line(name)[-100:] or "upload", secrets.token_hex(4)
        self.options, self._need_labels = ReadOptions(), need_labels
        self._label_maps: dict[frozenset[str], dict[str, str]] = {}  # by task
        self.preview: Preview | None = None  # the latest of each that was read
        self.reviews: Reviews | None = None
        self.text_cleared = False  # the visitor is about to choose another text column
        self._content = Scratch()
        self._content.append(content)
        self._tasks: dict[tuple[Hashable, Hashable], Job[Any]] = {}
        self._asked: set[Job[Any]] = set()
        self._interrupted: list[Job[Any]] = []

    def key(self, name: str) -> str:
        """For state that should start afresh with each file."""
        return f"{name}-{self.id}"

    def choose(self, **changes: Any) -> None:
        """Change some options. Columns and labels are found anew where their names may change."""
        if "text_columns" in changes:
            self.text_cleared = not changes["text_columns"]
        if changes.keys() & {"encoding", "sheet", "header"}:
            self.text_cleared = False
            changes = {"text_columns": (), "label_column": None, **changes}
        if "sheet" in changes:
            changes["header"] = None
        if "label_column" in changes:
            self._label_maps = {}
        self.options = replace(self.options, **changes)

    def label_map(self, model: Classifier) -> LabelMap:
        """Checkpoints with the same labels share one, so that their scores can be compared."""
        return tuple(self._label_maps.get(task_of(model), {}).items())

    def map_label(self, model: Classifier, theirs: str, ours: str | None) -> None:
        """`ours` is "" to take the label away, and None to leave it as it is."""
        pairs = dict(self.label_map(model)) | {theirs: ours}
        self._label_maps[task_of(model)] = {a: b for a, b in pairs.items() if b is not None}

    def settled(self) -> ReadOptions:
        """The options, with what was last found in place of those that were left open."""
        if not self.preview:
            return self.options
        table, corpus = self.preview.table, self.preview.corpus
        found = ReadOptions(encoding=table.encoding, sheet=table.sheet, header=table.header)
        chosen = {
            key: value for key, value in vars(self.options).items() if value not in (None, ())
        }
        chosen |= {"text_columns": ()} if self.text_cleared else {}
        return replace(corpus.options if isinstance(corpus, Corpus) else found, **chosen)

    def task(
        self, key: Hashable, title: str, work: Callable[[Progress], T], by_text: bool = False
    ) -> Job[T]:
        """Started once, and kept until the options change, or with `by_text` the texts."""
        scope = self.reviews.digest if by_text and self.reviews else self.options
        if (scope, key) not in self._tasks:
            self._tasks[scope, key] = Job(work, lane("file", self._content.size), title)
        self._asked.add(self._tasks[scope, key])
        return self._tasks[scope, key]

    def read(self) -> Reviews | Job[Any] | HanError:
        """The reviews, or the task that they wait for, or why there are none."""
        try:
            if not soon_done([opening := self._opening()]):
                return opening
            self.preview = opening.result()
            if self.text_cleared:
                return ColumnError(Note("Choose the text column."))
            if isinstance(corpus := self.preview.corpus, HanError):
                return corpus
            reading = self.task("reviews", f"Reading {self.name}", partial(Reviews, corpus))
            if not soon_done([reading]):
                return reading
            self.reviews = reading.result()
        except HanError as error:
            return error
        return self.reviews

    def _opening(self) -> Job[Preview]:
        options, content, name = self.options, self._content, self.name

        def work(_: Progress) -> Preview:
            source = Source(name, content.open, content.size, options.encoding)
            table = read_table(source, options.sheet, options.header)
            numbered = islice(enumerate(table.raw_rows(), start=1), table.start, None)
            first = islice(((at, each.cells) for at, each in numbered if each.cells), PREVIEW_ROWS)
            rows = {at: list(map(shortened, cells[:COLUMNS_SHOWN])) for at, cells in first}
            try:
                return Preview(table, rows, options.choose(Path(name), table, self._need_labels))
            except HanError as error:
                return Preview(table, rows, error)

        return self.task("preview", f"Opening {name}", work)

    def predicting(self, reviews: Reviews, model: Classifier) -> Job[Predictions]:
        return self.task(
            (model.name, model.hash),
            f"{model.name} is reading {len(reviews):,} reviews",
            lambda progress: Predictions(reviews, model, progress),
            by_text=True,
        )

    @contextmanager
    def needs(self) -> Iterator[None]:
        """Afterwards, drop outdated results, and unfinished work that the block did not ask for."""
        self._asked.clear()
        yield
        reading = self._tasks.get((self.options, "reviews"))
        texts = self.reviews.digest if self.reviews else None
        for (scope, key), task in list(self._tasks.items()):
            undecided = scope == texts and not (reading and reading.done)  # they may be the same
            wanted = task.done or task in self._asked or undecided
            if not wanted or scope not in (self.options, texts):
                self._tasks.pop((scope, key)).stop()

    def pause(self) -> None:
        running = [task for task in list(self._tasks.values()) if not (task.done or task.stopped)]
        self._interrupted += running
        for task in running:
            task.stop()

    def resume(self) -> None:
        while self._interrupted:
            if (task := self._interrupted.pop()).stopped:
                task.start()

    def close(self) -> None:
        """Stop all work and delete the data, whoever still refers to it."""
        tasks, self._tasks, self._asked, self._interrupted = self._tasks, {}, set(), []
        results: list[object] = [self.reviews]
        for task in tasks.values():
            task.stop()
            results += [task.result()] if task.done and not task.future.exception() else []
        for each in results:
            if isinstance(each, Reviews | Predictions):
                each.scratch.close()
        self._content.close()
        self.preview = self.reviews = None
