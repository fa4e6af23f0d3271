"""The process that trains and audits for the page: python -m han.app.train.worker VISITOR FILE RUN

It hears from its server only through the workspace. It has no standard input, because on Windows
a thread that waits for that can hang the import of scipy.
"""

import os
import shutil
import sys
import time
from contextlib import redirect_stderr, suppress
from pathlib import Path
from threading import Event, Thread
from typing import Any

import pyarrow
from pyarrow import parquet

import han
from han import encoder
from han.app.train.dataset import Dataset
from han.app.train.runs import Run
from han.app.train.training import Result, Training
from han.app.workspace import Workspace
from han.app.workspace.database import StorageError, refusing, transaction
from han.data import ReadOptions
from han.errors import HanError
from han.evaluation.audit import Audit, audit
from han.evaluation.audit.findings import wants_encoder
from han.evaluation.audit.matching import words_of
from han.labels import display_names
from han.train.job import Job
from han.train.machine import tune_process
from han.train.run import train
from han.train.state import History
from han.train.summary import Trained

_REPORT_SECONDS = 0.7


class _Stopped(Exception):
    pass


class Worker:
    def __init__(self, run: Run, dataset: Dataset) -> None:
        self.run, self.dataset, self.stop = run, dataset, Event()
        self.corrections = corrections = Training(run.item).corrections()
        rows = range(len(dataset.rows))
        self.texts = [dataset.text(row, corrections) for row in rows]
        self.labels = [dataset.label(row, corrections) for row in rows]
        usable = [row for row in rows if self.labels[row] and words_of(self.texts[row]).words]
        self.training = [row for row in usable if row not in dataset.held_out]
        learned = {self.labels[row] for row in self.training}
        self.held_out = [
            row for row in usable if row in dataset.held_out and self.labels[row] in learned
        ]
        self._status: dict[str, Any] = {}

    def work(self) -> None:
        output = self.run.folder / "model.safetensors"
        general = self._encoder()
        trained = self._train(output)
        stopped = self.stop.is_set()
        self.stop.clear()  # a second Stop skips the audit
        found = self._audit(han.load(output, called="the model"), general)
        result = Result(
            self.corrections,
            trained.summary,
            trained.checkpoint.card["curve"],
            [*trained.notes, *["Stopped before the end of training."] * stopped, *trained.warnings],
            self.held_out,
            found,
            stopped or not found,
        )
        with transaction():
            if self.run.status():
                Training(self.run.item).keep(result, output)
                self.run.item.forget("run")

    def keep_in_touch(self) -> None:
        """Report how far it is, listen for Stop, and end this process when its server ends."""
        while not self.run.is_abandoned():
            with suppress(StorageError), transaction():
                if (status := self.run.status()) and status.stop:
                    self.stop.set()
                self.run.report(**self._status, stop=False)
            time.sleep(_REPORT_SECONDS)
        shutil.rmtree(self.run.folder, ignore_errors=True)
        os._exit(1)

    def _encoder(self) -> encoder.Encoder | None:
        if wants_encoder(self.texts):
            with suppress(encoder.EncoderUnavailableError):  # training says so in its notes
                return encoder.load(progress=lambda share: self._report("download", share))
        return None

    def _train(self, output: Path) -> Trained:
        def saved(name: str, rows: list[int]) -> Path:
            columns = {"text": self.texts, "label": self.labels}
            table = {key: [values[row] for row in rows] for key, values in columns.items()}
            parquet.write_table(pyarrow.table(table), path := output.with_name(name))
            return path

        def watch(history: History, steps: int) -> bool:
            self._report("train", history.step / steps, curve=list(history.curve))
            return self.stop.is_set()

        self._report("prepare", 0)
        learned = sorted({self.labels[row] for row in self.training})
        job = Job(
            saved("training.parquet", self.training),
            output,
            valid=saved("held-out.parquet", self.held_out),
            about=f"Trained on {self.dataset.name}.",
            source=self.dataset.name,
            label_names=list(display_names(learned, self.dataset.label_column).items()),
            reading=ReadOptions(("text",), "label"),
        )
        trained = train(job, watch)
        assert trained  # None only under torchrun
        self._report("audit", 0, curve=trained.checkpoint.card["curve"])
        return trained

    def _audit(self, model: "han.Classifier", general: encoder.Encoder | None) -> Audit | None:
        def progress(share: float) -> None:
            if self.stop.is_set():
                raise _Stopped
            self._report("audit", share)

        with suppress(_Stopped):
            return audit(self.texts, self.labels, model, encoder=general, progress=progress)
        return None

    def _report(self, stage: str, share: float, **more: Any) -> None:
        self._status = self._status | {"stage": stage, "share": share} | more


def main(visitor: str, file: str, id: str) -> None:
    tune_process()
    if not ((item := Workspace(visitor).file(file)) and (dataset := Training(item).dataset())):
        return
    worker = Worker(Run(item, id), dataset)
    Thread(target=worker.keep_in_touch, daemon=True).start()
    try:
        with (
            refusing(),
            open(os.devnull, "w", encoding="utf-8") as nowhere,
            redirect_stderr(nowhere),
        ):
            worker.work()  # its progress bars would fill the server's log
    except HanError as error:
        worker.run.report(error=str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
