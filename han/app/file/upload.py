"""A visitor's file and the work on it, which goes on through clicks and changes of page.

What was chosen, and what took long to find, is in the workspace. The rest can be found again.
"""

import io
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import streamlit as st
from cachetools import TTLCache

from han.app import plain
from han.app.file.answers import Answers, task_of
from han.app.file.fields import Field
from han.app.file.reviews import COLUMNS_SHOWN, Reviews, shortened
from han.app.jobs import Job, PausingFile, lane, soon_done
from han.app.workspace import Item, Workspace
from han.data import ColumnError, Corpus, Note, ReadOptions, Source, Table, read_table
from han.errors import HanError
from han.explain.classifier import Classifier
from han.labels import LabelMap
from han.progress import Progress

T = TypeVar("T")
PREVIEW_ROWS = 20
LabelMaps = dict[str, dict[str, str]]  # by task
_Asked = WeakKeyDictionary[Job[Any], bool]

_in_use: "TTLCache[tuple[str, bool], Upload]" = TTLCache(500, 30 * 60)  # for half an hour
_lock = Lock()


@dataclass(frozen=True)
class Preview:
    table: Table
    rows: dict[int, list[str]]  # the first under the header, by their numbers
    corpus: Corpus | HanError  # or why its columns are not settled


def opened(item: Item, need_labels: bool = False) -> "Upload":
    """With the work that this process has done on it, and the options as they are by now."""
    with _lock:
        key = item.id, need_labels
        _in_use[key] = upload = _in_use.get(key) or Upload(item, need_labels)
    upload.options = item.read("options", ReadOptions, ReadOptions())
    return upload


def release(item: Item) -> None:
    """Stop the work on a file, and let go of what was found."""
    with _lock:
        for upload in filter(None, (_in_use.pop((item.id, x), None) for x in (False, True))):
            upload.drop_jobs(lambda *_: False)


class Upload:
    def __init__(self, item: Item, need_labels: bool) -> None:
        self.item, self.name, self.id = item, item.name, item.id
        self.workspace = Workspace(item.visitor)
        self.options, self._need_labels, self._size = ReadOptions(), need_labels, item.size
        self.preview: Preview | None = None  # the latest of each that was read
        self.reviews: Reviews | None = None
        self.text_cleared = False  # the visitor is about to choose another text column
        self._jobs: dict[tuple[Hashable, Hashable], Job[Any]] = {}

    def key(self, name: str) -> str:
        """For state that should start afresh with each file."""
        return f"{name}-{self.id}"

    def field(self, name: str, default: object, kind: Any = None) -> Field:
        """A widget's value, kept with the file. `kind` is its type, if not the default's."""
        value = self.item.read(f"field {name}", kind or type(default), default)
        return Field(
            self.key(name), value, plain.refusals()(partial(self.item.write, f"field {name}"))
        )

    def others(self) -> list["Upload"]:
        """The visitor's other files, the newest first."""
        return [opened(item) for item in self.workspace.files() if item.id != self.id]

    @plain.refusals()
    def choose(self, **changes: Any) -> None:
        """Change some options. Columns and labels are found anew where their names may change."""
        if "text_columns" in changes:
            self.text_cleared = not changes["text_columns"]
        if changes.keys() & {"encoding", "sheet", "header"}:
            self.text_cleared = False
            changes = {"text_columns": (), "label_column": None, **changes}
        if "sheet" in changes:
            changes = {"header": None, **changes}
        if "label_column" in changes:
            self.item.forget("label maps")
        self.options = replace(self.options, **changes)
        self.item.write("options", self.options)

    def label_map(self, model: Classifier) -> LabelMap:
        """Models with the same labels share one, so that their scores can be compared."""
        maps: LabelMaps = self.item.read("label maps", LabelMaps, {})
        return tuple(maps.get(task_of(model), {}).items())

    @plain.refusals()
    def map_label(self, model: Classifier, theirs: str, ours: str | None) -> None:
        """`ours` is "" to take the label away, and None to leave it as it is."""
        pairs = dict(self.label_map(model)) | {theirs: ours}
        changed: LabelMaps = {task_of(model): {a: b for a, b in pairs.items() if b is not None}}
        self.item.update("label maps", LabelMaps, changed, lambda maps: maps | changed)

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
        self,
        key: Hashable,
        title: str,
        work: Callable[[Progress], T],
        by_text: bool = False,
        model: str = "",
    ) -> Job[T]:
        """Started once, and kept until the options change, or with `by_text` the texts.

        Name the `model` that it asks, so that a slow one holds up no other.
        """
        scope = self.reviews.digest if by_text and self.reviews else self.options
        if not (job := self._jobs.get((scope, key))):
            job = self._jobs[scope, key] = Job(work, lane((by_text, model), self._size), title)
        self._asked()[job] = True
        return job

    def read(self) -> Reviews | Job[Any] | HanError:
        """The reviews, or the job that they wait for, or why there are none."""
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
        options, name = self.options, self.name

        def work(_: Progress) -> Preview:
            path = self.item.path
            size = path.stat().st_size if path.exists() else 0  # the reader says that it is gone
            source = Source(
                name, lambda: io.BufferedReader(PausingFile(path)), size, options.encoding
            )
            table = read_table(source, options.sheet, options.header)
            first = islice(((at, row.cells) for at, row in table.body() if row.cells), PREVIEW_ROWS)
            rows = {at: list(map(shortened, cells[:COLUMNS_SHOWN])) for at, cells in first}
            try:
                return Preview(table, rows, options.choose(Path(name), table, self._need_labels))
            except HanError as error:
                return Preview(table, rows, error)

        return self.task("preview", f"Opening {name}", work)

    def predicting(self, reviews: Reviews, model: Classifier) -> Job[Answers]:
        return self.task(
            (model.name, model.hash),
            f"{model.name} is reading {len(reviews):,} reviews",
            partial(Answers, self.item, reviews, model),
            by_text=True,
            model=model.name,
        )

    @contextmanager
    def needs(self) -> Iterator[None]:
        """Afterwards, drop outdated results, and unfinished work that the tab has given up."""
        asked = self._asked()
        asked.update(dict.fromkeys(asked, False))
        yield
        reading = self._jobs.get((self.options, "reviews"))
        texts = self.reviews.digest if self.reviews else None

        def wanted(scope: Hashable, job: Job[Any]) -> bool:
            undecided = scope == texts and not (reading and reading.done)  # they may be the same
            return scope in (self.options, texts) and (
                job.done or asked.get(job, True) or undecided
            )

        self.drop_jobs(wanted)

    def _asked(self) -> _Asked:
        """The jobs that this tab has asked for, and whether it did in its latest run."""
        return cast(_Asked, st.session_state.setdefault(self.key("jobs"), _Asked()))

    def drop_jobs(self, wanted: Callable[[Hashable, Job[Any]], bool]) -> None:
        for (scope, key), job in list(self._jobs.items()):
            if not wanted(scope, job):
                self._jobs.pop((scope, key), job).stop()
