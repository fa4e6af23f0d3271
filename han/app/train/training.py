"""What the Train page keeps with a file: its dataset, the corrections, and the latest result."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import msgspec

from han.app.train.dataset import Corrections, Dataset
from han.app.workspace import Item, Workspace
from han.app.workspace.database import refusing, transaction
from han.evaluation.audit import Audit
from han.models import checkpoint
from han.train.summary import Summary


@dataclass(frozen=True)
class Result:
    """A finished run. Rows are the dataset's."""

    corrections: Corrections  # those that it was trained with
    summary: Summary
    curve: list[dict[str, float]]
    notes: list[str]
    held_out: list[int]  # the rows that it was scored on
    audit: Audit | None  # None if that was stopped
    stopped: bool  # in training or in the audit
    models: tuple[str, ...] = ()  # the ids of its own, and then of the file's earlier ones


@dataclass(frozen=True)
class Training:
    item: Item

    def begin(self, dataset: Dataset) -> None:
        """The rows are kept as they were read, so that corrections always point at the same."""
        with transaction():
            if not self.item.path_of("dataset"):  # a second click, or another tab, was first
                self.item.keep("dataset", io.BytesIO(msgspec.json.encode(dataset)))

    def start_over(self) -> None:
        """Its models stay."""
        self.item.forget("dataset", "corrections", "result", "run")

    def dataset(self) -> Dataset | None:
        return _dataset(path) if (path := self.item.path_of("dataset")) else None

    def corrections(self) -> Corrections:
        return self.item.read("corrections", Corrections, Corrections())

    def correct(self, change: Callable[[Corrections], Corrections]) -> None:
        self.item.update("corrections", Corrections, Corrections(), change)

    def result(self) -> Result | None:
        """The latest."""
        return self.item.read("result", Result, None)

    def models(self, result: Result) -> list[Item]:
        """Those that have not been deleted, the newest first."""
        return [each for each in Workspace(self.item.visitor).models() if each.id in result.models]

    def keep(self, result: Result, model: Path) -> None:
        """List the model, as tickets-v1, tickets-v2 and so on."""
        workspace = Workspace(self.item.visitor)
        stem = re.sub(r"\W+", "-", self.item.name.partition(".")[0])[:30].strip("-") or "mine"
        with transaction(), model.open("rb") as content:
            taken = [*checkpoint.available(), *(each.name for each in workspace.models())]
            found = (re.fullmatch(rf"(?i){stem}-v(\d+)", name) for name in taken)
            number = 1 + max((int(each[1]) for each in found if each), default=0)
            added = workspace.add("model", f"{stem}-v{number}", content)
            earlier = before.models if (before := self.result()) else ()
            self.item.write("result", replace(result, models=(added.id, *earlier)))


@lru_cache(4)
def _dataset(path: Path) -> Dataset:
    with refusing():
        return msgspec.json.decode(path.read_bytes(), type=Dataset)
