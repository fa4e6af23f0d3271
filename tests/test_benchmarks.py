"""Benchmarks give the known answer where there is one. Times are not tested."""

import importlib
import pkgutil
import runpy
import sys

import pytest

import benchmarks
from tests.cases import SAMPLE

KNOWN = {
    "flips": ("SAMPLE --sample 3", "3 of 3 reviews flip"),
    "pasted": ("SAMPLE --layouts first --rows 20", "side changes for 0.00%"),
    "tfidf": ("SAMPLE SAMPLE SAMPLE words", "test accuracy 100.0%"),  # it is scored on what it saw
}


def test_every_benchmark_can_be_imported():
    names = {module.name for module in pkgutil.iter_modules(benchmarks.__path__)}
    for name in names - {"bare_page", "calls"}:  # a page, and one that needs shap and lime
        assert importlib.import_module(f"benchmarks.{name}").__doc__, name


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("name", KNOWN)
def test_it_gives_the_known_answer(name, monkeypatch, capfd):
    arguments, expected = KNOWN[name]
    words = [str(SAMPLE) if word == "SAMPLE" else word for word in arguments.split()]
    monkeypatch.setenv("HAN_ENCODER", "off")
    monkeypatch.setattr(sys, "argv", [name, *words])
    runpy.run_module(f"benchmarks.{name}", run_name="__main__")
    assert expected in capfd.readouterr().out
