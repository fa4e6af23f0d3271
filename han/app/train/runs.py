"""The runs of the whole server. Each is a process of its own, at low priority."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from han.app.train.limits import MOST_MINUTES, RUNS_AT_ONCE
from han.locations import PACKAGE

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
_NICENESS = 5  # a third of the server's share of a core; with less, a busy machine starves a run
_places = threading.Semaphore(RUNS_AT_ONCE)
_runs: dict[Path, "Run"] = {}
_starting = threading.Lock()


@dataclass(frozen=True)
class Status:
    stage: str = "wait"  # then "prepare", "download", "train" and "audit"
    share: float = 0.0  # of the stage
    curve: list[dict[str, float]] = field(default_factory=list)
    error: str = ""


class Run:
    """Trains on what is in a visitor's folder, and leaves the result there."""

    def __init__(self, folder: Path) -> None:
        self.status, self.done, self._cancelled = Status(), False, False
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        threading.Thread(target=self._work, args=[folder], daemon=True).start()

    def stop(self) -> None:
        """End with the model as it stands, or with none if it has not been scored yet."""
        if not (self.status.curve and self._process and self._process.stdin):
            return self.cancel()
        with suppress(OSError, ValueError):  # it has just ended
            os.write(self._process.stdin.fileno(), b"\n")

    def cancel(self, error: str = "") -> None:
        with self._lock:
            self._cancelled = True
            if self._process:
                self._process.kill()
                self._process.wait()
        self.status, self.done = replace(self.status, error=error), True

    def _work(self, folder: Path) -> None:
        try:
            with _places:
                with self._lock:
                    if self._cancelled:
                        return
                    self._process = _start_worker(folder)
                self._follow(self._process)
        except OSError as error:
            self.status = Status(error=f"The server could not start a run: {error.strerror}.")
        finally:
            self.done = True

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        too_long = f"The run passed the limit of {MOST_MINUTES} minutes. Use `han train` instead."
        timer = threading.Timer(60 * MOST_MINUTES, self.cancel, [too_long])
        timer.daemon = True
        timer.start()
        self.status = Status("prepare")
        with process:
            for line in process.stdout or ():
                self.status = replace(self.status, **json.loads(line))
            process.wait()  # before its standard input is closed
        timer.cancel()
        if process.returncode and not self._cancelled:
            self.status = Status(error="Training failed. The server may have run out of memory.")


def _start_worker(folder: Path) -> "subprocess.Popen[bytes]":
    paths = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.getenv("PYTHONPATH")]))
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "han.app.train.worker", str(folder)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": paths},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, process.pid, min(19, os.nice(0) + _NICENESS))
    return process


def start(folder: Path) -> None:
    """Unless this visitor's last run is still going."""
    with _starting:
        if folder not in _runs or _runs[folder].done:
            _runs[folder] = Run(folder)


def latest(folder: Path) -> Run | None:
    return _runs.get(folder)


def forget(folder: Path) -> None:
    if run := _runs.pop(folder, None):
        run.cancel()
