"""The server's side of a run, with a stand-in for the worker."""

import subprocess
import sys
import time

import pytest

from han.app.train import limits, runs

WORKER = """
import json, os, sys
print(json.dumps({"stage": "train", "curve": [{}] * sys.argv[1].endswith("scored")}), flush=True)
input()
sys.exit(sys.argv[1].endswith("fails-scored"))
"""


@pytest.fixture
def start(monkeypatch, tmp_path):
    real, folders = subprocess.Popen, []

    def stand_in(command, **settings):
        return real([sys.executable, "-S", "-c", WORKER, command[-1]], **settings)

    def call(name):
        folders.append(tmp_path / name)
        runs.start(folders[-1])
        return runs.latest(folders[-1])

    monkeypatch.setattr(subprocess, "Popen", stand_in)
    yield call
    for folder in folders:
        runs.forget(folder)


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def test_a_run_waits_for_a_free_place_and_a_visitor_has_one(start):
    going = [start(str(number)) for number in range(limits.RUNS_AT_ONCE)]
    until(lambda: all(run.status.stage == "train" for run in going))
    waiting = start("late")
    time.sleep(0.1)
    assert (waiting.status.stage, start("0")) == ("wait", going[0])
    going[0].stop()
    until(lambda: waiting.status.stage == "train")
    assert (going[0].done, going[0].status.error) == (True, "")


def test_a_worker_that_dies_is_reported(start):
    run = start("fails-scored")
    until(lambda: run.status.curve)
    run.stop()
    until(lambda: run.done)
    assert "Training failed" in run.status.error


def test_a_run_ends_at_the_time_limit(start, monkeypatch):
    monkeypatch.setattr(runs, "MOST_MINUTES", 0.001)
    run = start("slow")
    until(lambda: run.status.error)
    assert "passed the limit" in run.status.error


def test_a_worker_ends_with_its_server():
    program = "import time, han.app.train.lifeline as l; l.listen(); time.sleep(100)"
    worker = subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE)
    worker.stdin.close()  # as the system does when the server ends, however it ends
    assert worker.wait(60) == 1
