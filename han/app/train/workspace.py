"""What the page keeps for one browser. It is all in files, so a reload loses nothing."""

import pickle
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from han.app.train.dataset import Corrections, Dataset
from han.app.train.limits import MODELS_KEPT
from han.atomic import replacing
from han.evaluation.audit import Audit
from han.models import checkpoint
from han.train.summary import Summary


@dataclass(frozen=True)
class Result:
    """A finished run. Rows are the dataset's."""

    name: str  # of its checkpoint
    corrections: Corrections  # those that it was trained with
    summary: Summary
    curve: list[dict[str, float]]
    notes: list[str]
    warnings: list[str]
    truth: dict[int, str]  # the label of each held-out row that was scored
    verdicts: dict[
        str, dict[int, str]
    ]  # on those rows, by checkpoint: the earlier ones, then its own
    audit: Audit | None  # None if that was stopped
    stopped: bool  # in training or in the audit


@dataclass(frozen=True)
class Workspace:
    """Only the server and its own workers write these files, so they can be pickles."""

    root: Path  # the visitor's folder

    @property
    def folder(self) -> Path:
        return self.root / "train"

    def open(self, dataset: Dataset) -> None:
        self.close()
        self.folder.mkdir()
        self._write("dataset", dataset)

    def close(self) -> None:
        """Delete the file and all that was found in it. Its models stay."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def dataset(self) -> Dataset | None:
        return self._read("dataset")  # type: ignore[no-any-return]

    def corrections(self) -> Corrections:
        return self._read("corrections") or Corrections()

    def correct(self, corrections: Corrections) -> None:
        self._write("corrections", corrections)

    def result(self) -> Result | None:
        """The latest."""
        return self._read("result")  # type: ignore[no-any-return]

    def checkpoint(self, name: str) -> Path:
        return self.root / "checkpoints" / f"{name}{checkpoint.SUFFIX}"

    def next_name(self, dataset: Dataset) -> str:
        """tickets-v1, tickets-v2 and so on."""
        stem = re.sub(r"\W+", "-", dataset.name.partition(".")[0])[:30].strip("-") or "mine"
        taken = [*checkpoint.available(), *(each.stem for each in self._checkpoints())]
        found = (re.fullmatch(rf"(?i){stem}-v(\d+)", name) for name in taken)
        return f"{stem}-v{1 + max((int(each[1]) for each in found if each), default=0)}"

    def keep(self, result: Result, model: Path) -> None:
        """List the model, and delete the oldest ones past the limit."""
        place = self.checkpoint(result.name)
        place.parent.mkdir(exist_ok=True)
        model.replace(place)
        self._write("result", result)
        for old in self._checkpoints()[:-MODELS_KEPT]:
            old.unlink()

    def _checkpoints(self) -> list[Path]:
        files = self.checkpoint("any").parent.glob(f"*{checkpoint.SUFFIX}")
        return sorted(files, key=lambda file: file.stat().st_mtime_ns)

    def _write(self, name: str, value: object) -> None:
        with replacing(self.folder / name) as draft:
            draft.write_bytes(pickle.dumps(value))

    def _read(self, name: str) -> Any:
        try:
            return pickle.loads((self.folder / name).read_bytes())
        except FileNotFoundError:
            return None
