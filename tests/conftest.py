import os
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
import torch
from hypothesis import settings

import han
from han.cli import main
from han.models import checkpoint
from tests.cases import TINY
from tests.shop import save_shop

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
torch.set_num_threads(1)


def pytest_collection_modifyitems(items):
    """The Train page's tests wait long for runs of low priority, so they start first."""
    items.sort(key=lambda item: "tests/app/train/" not in item.nodeid)


@pytest.fixture(scope="session", autouse=True)
def own_workspace(tmp_path_factory):
    """No test may touch the user's."""
    with mock.patch.dict(os.environ, HAN_HOME=str(tmp_path_factory.mktemp("home"))):
        yield


@pytest.fixture(autouse=True)
def own_environment():
    """`han app` sets variables, which the servers of later tests would inherit."""
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture(scope="session")
def make_checkpoint(tmp_path_factory):
    """Random weights, large enough that every term of the equations matters."""
    folder = tmp_path_factory.mktemp("checkpoints")

    def make(name, seed=0, pooling="attention", labels=None, change=None):
        stored = checkpoint.read(TINY)
        words = tuple(dict.fromkeys([*stored.vocabulary, "soup", "lovely", "though", "be"]))
        stored = replace(stored, pooling=pooling, card={}, vocabulary=words)
        labels = labels or stored.labels
        sizes = replace(stored.sizes, classes=len(labels), vocabulary=len(stored.vocabulary))
        random = np.random.default_rng(seed)
        tensors = {
            name: random.normal(0, 0.7, shape).astype(np.float32)
            for name, shape in sizes.shapes(pooling).items()
        }
        if change:
            change(tensors)
        path = folder / f"{name}.safetensors"
        checkpoint.save(replace(stored, sizes=sizes, labels=labels, tensors=tensors), path)
        return path

    return make


@pytest.fixture(scope="session")
def model(make_checkpoint):
    return han.load(make_checkpoint("stars"))


@pytest.fixture(scope="session")
def other(make_checkpoint):
    return han.load(make_checkpoint("moods", 1, labels={"no": "no", "yes": "yes"}))


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    path = tmp_path_factory.mktemp("shop") / "shop.safetensors"
    return han.load(save_shop(path, {"negative": "negative", "positive": "positive"}))


@pytest.fixture
def run(capfd):
    """`run("list")` gives the command's exit code, output and errors."""

    def call(*arguments):
        code = main([str(each) for each in arguments])
        return code, *capfd.readouterr()

    return call


@pytest.fixture(scope="session")
def unavailable():
    def stop(reason):
        (pytest.fail if os.getenv("CI") else pytest.skip)(reason)

    return stop
