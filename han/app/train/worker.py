"""The process that trains and audits for the page: python -m han.app.train.worker FOLDER.

It writes its status to standard output, as a line of JSON each time.
"""

import json
import os
import sys
import time
from contextlib import redirect_stderr, suppress
from pathlib import Path
from threading import Event
from typing import Any

import pyarrow
from pyarrow import parquet

import han
from han import encoder
from han.app.train import lifeline
from han.app.train.dataset import Dataset
from han.app.train.workspace import Result, Workspace
from han.data import ReadOptions
from han.display import valid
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

_REPORT_SECONDS = 0.3


class _Stopped(Exception):
    pass


class Worker:
    def __init__(self, workspace: Workspace, dataset: Dataset, stop: Event) -> None:
        self.workspace, self.dataset, self.stop = workspace, dataset, stop
        self.corrections = corrections = workspace.corrections()
        rows = range(len(dataset.rows))
        self.texts = [valid(dataset.text(row, corrections)) for row in rows]
        self.labels = [dataset.label(row, corrections) for row in rows]
        usable = [row for row in rows if self.labels[row] and words_of(self.texts[row]).words]
        self.training = [row for row in usable if row not in dataset.held_out]
        learned = {self.labels[row] for row in self.training}
        self.held_out = [
            row for row in usable if row in dataset.held_out and self.labels[row] in learned
        ]
        self._reported = "", 0.0

    def run(self) -> None:
        name = self.workspace.next_name(self.dataset)
        output = self.workspace.folder / f"{name}.safetensors"
        output.unlink(missing_ok=True)
        general = self._encoder()
        trained = self._train(output)
        stopped = self.stop.is_set()
        self.stop.clear()  # a second Stop skips the audit
        model, before = han.load(output), self.workspace.result()
        earlier = map(self.workspace.checkpoint, before.verdicts if before else ())
        texts = [self.texts[row] for row in self.held_out]
        verdicts = {
            each.name: dict(zip(self.held_out, each.predict(texts), strict=True))
            for each in [*map(han.load, filter(Path.exists, earlier)), model]
        }
        found = self._audit(model, general)
        result = Result(
            name,
            self.corrections,
            trained.summary,
            trained.checkpoint.card["curve"],
            trained.notes + ["Stopped before the end of training."] * stopped,
            trained.warnings,
            {row: self.labels[row] for row in self.held_out},
            verdicts,
            found,
            stopped or not found,
        )
        self.workspace.keep(result, output)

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
            self._report("train", history.step / steps, curve=history.curve)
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
        last_stage, then = self._reported
        if stage != last_stage or time.monotonic() - then > _REPORT_SECONDS:
            self._reported = stage, time.monotonic()
            _send(stage=stage, share=share, **more)


def _send(**status: Any) -> None:
    print(json.dumps(status), flush=True)


def main(folder: str) -> None:
    tune_process()
    workspace = Workspace(Path(folder))
    if not (dataset := workspace.dataset()):
        return
    worker = Worker(workspace, dataset, lifeline.listen())
    try:
        with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
            worker.run()  # its progress bars would fill the server's log
    except HanError as error:
        _send(error=str(error))


if __name__ == "__main__":
    main(sys.argv[1])
