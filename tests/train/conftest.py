import pytest

from han import encoder
from han.train.job import Job
from tests.cases import SAMPLE
from tests.encoders import WordEncoder
from tests.train.jobs import TINY_OPTIONS


@pytest.fixture(autouse=True)
def no_encoder(monkeypatch):
    monkeypatch.setenv(encoder.VARIABLE, encoder.OFF)


@pytest.fixture
def stand_in(monkeypatch):
    """The encoder is there to be had. Gives a list that has an entry for each time it is loaded."""
    loads = []
    words = WordEncoder(["the", "my", "is", "please", "wrong", "giraffe"])
    monkeypatch.setattr(encoder, "load", lambda *given: loads.append(given) or words)
    return loads


@pytest.fixture
def job(tmp_path):
    return Job(SAMPLE, tmp_path / "out.safetensors", TINY_OPTIONS)
