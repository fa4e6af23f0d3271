"""The server's side of a run, with a stand-in for the worker; and the worker with no server."""

import io
import socket
import time
from secrets import token_hex
from threading import Event

import huggingface_hub
import pytest

from han import HanError, encoder
from han.app import jobs
from han.app.train import limits, runs
from han.app.train.dataset import read_dataset
from han.app.train.training import Training
from han.app.train.worker import Worker
from han.app.workspace import Workspace
from tests.app.file.uploaded import read, uploaded
from tests.app.train.tickets import tickets_csv


def until(condition, seconds=60):
    for _ in range(int(50 * seconds)):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def new_file(visitor=None, name="a.csv"):
    return Workspace(visitor or token_hex(16)).add("file", name, io.BytesIO())


@pytest.fixture
def dies(monkeypatch):
    """The stand-in works until this is set."""

    def stand_in(arguments, progress, seconds):
        while not event.wait(0.02):
            progress(0)
        return 1

    event = Event()
    monkeypatch.setattr(jobs, "run_module", stand_in)
    yield event
    event.set()


def test_a_run_waits_for_a_free_place_a_visitor_has_one_and_a_death_is_reported(dies):
    *going, late = [new_file() for _ in range(limits.RUNS_AT_ONCE + 1)]
    for item in [*going, going[0], late]:
        runs.start(item)
    until(lambda: all(runs.latest(item).stage == "prepare" for item in going))
    assert runs.latest(late).stage == "wait"
    with pytest.raises(HanError, match=r"being trained on a\.csv"):
        runs.start(new_file(late.visitor, "b.csv"))
    runs.stop(going[0])
    until(lambda: runs.latest(late).stage == "prepare")
    assert runs.latest(going[0]) is None
    dies.set()
    until(lambda: runs.latest(late).error)
    assert "Training failed" in runs.latest(late).error


def test_a_run_ends_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MINUTES", 0)
    runs.start(item := new_file())
    until(lambda: runs.latest(item).error)
    assert "passed the limit" in runs.latest(item).error


@pytest.mark.parametrize("hangs", [False, True])
def test_a_model_is_trained_though_the_encoders_download_fails_or_hangs(hangs, dies, monkeypatch):
    upload = uploaded("My tickets.csv", tickets_csv(24))
    training = Training(upload.item)
    training.begin(read_dataset(read(upload).corpus))
    upload.workspace.add("model", "my-tickets-v6", io.BytesIO())
    runs.start(upload.item)
    worker = Worker(runs.Run(upload.item, runs.latest(upload.item).run), training.dataset())
    worker.stop.set()  # after one step
    with socket.socket() as hub:
        hub.bind(("127.0.0.1", 0))
        if hangs:
            hub.listen()
        address = "http://{}:{}".format(*hub.getsockname())
        monkeypatch.delenv(encoder.VARIABLE, raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(encoder, "HUB_TIMEOUT", 0.1)
        monkeypatch.setattr(huggingface_hub, "hf_hub_url", lambda *_, **__: address)
        monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
        worker.work()
    result = training.result()
    assert "could not be downloaded" in " ".join(result.notes)
    assert [each.name for each in training.models(result)] == ["My-tickets-v7"]
    assert runs.latest(upload.item) is None
