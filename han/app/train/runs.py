"""A training run, which any process can watch or stop through the workspace.

The server that starts a run holds a lock for as long as it lasts. The system frees that lock
however the server ends, which tells the worker to end too, and a page that the run was cut off.
"""

import shutil
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from han.app import jobs
from han.app.train import limits
from han.app.workspace import Item, Workspace, database
from han.app.workspace.limits import check_count, check_room
from han.errors import HanError
from han.progress import Progress

WORKER = "han.app.train.worker"
_MODEL_BYTES = 10**7  # about the most that the page's models take
_CUT_OFF = "The last run was cut off when the server stopped. Your file and corrections are kept."


@dataclass(frozen=True)
class Status:
    run: str
    stage: str = "wait"  # then "prepare", "download", "train" and "audit"
    share: float = 0.0  # of the stage
    curve: list[dict[str, float]] = field(default_factory=list)
    stop: bool = False  # asked for, and not yet heard
    error: str = ""  # with one, the run is over


@dataclass(frozen=True)
class Run:
    item: Item
    id: str

    @property
    def folder(self) -> Path:
        return database.drafts() / f"{self.item.id}.{self.id}"

    def status(self) -> Status | None:
        """None once it is over."""
        found = self.item.read("run", Status, None)
        return found if found and found.run == self.id and not found.error else None

    def report(self, **changes: Any) -> None:
        with database.transaction():
            if found := self.status():
                self.item.write("run", replace(found, **changes))

    def lock(self) -> BaseFileLock:
        return FileLock(self.folder / "lock", timeout=0, thread_local=False)

    def is_abandoned(self) -> bool:
        with suppress(Timeout), self.lock():
            return True
        return False


def latest(item: Item) -> Status | None:
    """The file's run, if it is going or ended in an error."""
    found = item.read("run", Status, None)
    if found and not found.error and (run := Run(item, found.run)).is_abandoned():
        shutil.rmtree(run.folder, ignore_errors=True)
        run.report(error=_CUT_OFF)
        return item.read("run", Status, None)
    return found


def start(item: Item) -> None:
    """A visitor has one run at a time."""
    with database.transaction():
        for file in Workspace(item.visitor).files():
            if (found := latest(file)) and not found.error:
                if file.id == item.id:
                    return
                raise HanError(f"A model is being trained on {file.name}. Wait for it, or stop it.")
        check_count(item.visitor)
        check_room(item.visitor, _MODEL_BYTES)
        run = Run(item, token_hex(4))
        run.folder.mkdir()
        (lock := run.lock()).acquire()
        item.write("run", Status(run.id))
    jobs.Job(partial(_follow, run, lock), jobs.lane("training", at_once=limits.RUNS_AT_ONCE))


def stop(item: Item) -> None:
    """End with the model as it stands, or with none if it has not been scored yet."""
    with database.transaction():
        if (found := latest(item)) and found.curve:
            Run(item, found.run).report(stop=True)
        else:
            item.forget("run")


def _follow(run: Run, lock: BaseFileLock, progress: Progress) -> None:
    def watch(share: float) -> None:
        progress(share)
        if not run.status():
            raise CancelledError

    try:
        watch(0)
        run.report(stage="prepare")
        arguments = WORKER, run.item.visitor, run.item.id, run.id
        jobs.run_module(arguments, watch, 60 * limits.MOST_MINUTES)
        run.report(error="Training failed. The server may have run out of memory.")  # unless over
    except TimeoutError:
        minutes = limits.MOST_MINUTES
        run.report(error=f"The run passed the limit of {minutes} minutes. Use `han train` instead.")
    except OSError as error:
        run.report(error=f"The server could not start a run: {error.strerror}.")
    finally:
        lock.release()
        shutil.rmtree(run.folder, ignore_errors=True)
