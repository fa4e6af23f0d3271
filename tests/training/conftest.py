import pytest

from han import encoder
from han.training.job import Job
from tests.cases import SAMPLE
from tests.training.jobs import TINY_OPTIONS


@pytest.fixture(autouse=True)
def no_encoder(monkeypatch):
    monkeypatch.setenv(encoder.VARIABLE, encoder.OFF)


@pytest.fixture
def job(tmp_path):
    return Job(SAMPLE, tmp_path / "out.safetensors", TINY_OPTIONS)
