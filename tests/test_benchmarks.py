"""Every benchmark still runs, at a size too small to measure anything."""

import os
import runpy
import subprocess
import sys

import pytest

from benchmarks.server import ROOT
from tests.cases import SAMPLE

# Arguments, and something that the output must hold.
IN_THIS_PROCESS = {
    "audit": ("SAMPLE --rows 40 --seeds 1", "%"),
    "behaviours": ("imdb", "%"),
    "changes": ("SAMPLE --reviews 40 --trials 0", "0 of 40 random splits show a change"),
    "few_rows": ("SAMPLE SAMPLE --rows 20 --samples 1", "TF-IDF"),
    "files": ("--size 40", "times"),
    "flips": ("SAMPLE --sample 3", "3 of 3 reviews flip"),
    "methods": ("--words 8 --rounds 1 -c imdb", "Captum"),
    "pasted": ("SAMPLE --layouts first --rows 20", "side changes for 0.00%"),
    "planted": ("SAMPLE --reviews 30 --trials 1 --encoder off", "F1"),
    "report": ("SAMPLE 40", "40 reviews: report"),
    "scaling": ("--share 0.001", "times"),
    "tfidf": ("SAMPLE SAMPLE SAMPLE words", "%"),
    "visitors": ("--share 0.04", "peak memory"),
}
# These change their process's settings, or start their own Playwright.
APART = {
    "model": ("--tiny --threads 1", "times"),
    "page": ("--only answer --rounds 1", "Drag"),
    "screenshots": (".", "lab.png"),
    "training": ("--rows 20 --seconds 0.3", "times"),
}


def test_none_is_left_out():
    files = (ROOT / "benchmarks").glob("*.py")
    commands = {file.stem for file in files if "__main__" in file.read_text("utf-8")}
    assert commands == {*IN_THIS_PROCESS, *APART, "breakdown", "calls"}  # `calls` needs shap


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize("name", IN_THIS_PROCESS)
def test_it_runs(name, monkeypatch, capfd):
    arguments, expected = IN_THIS_PROCESS[name]
    monkeypatch.setenv("HAN_ENCODER", "off")
    monkeypatch.setattr(sys, "argv", [name, *split(arguments)])
    runpy.run_module(f"benchmarks.{name}", run_name="__main__")
    assert expected in capfd.readouterr().out


@pytest.mark.parametrize("name", APART)
def test_it_runs_apart(name, tmp_path, unavailable):
    arguments, expected = APART[name]
    command = [sys.executable, "-m", f"benchmarks.{name}", *split(arguments)]
    settings = os.environ | {"HAN_ENCODER": "off", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    if "Executable doesn't exist" in done.stderr:
        unavailable("no Chromium was found, so this benchmark can't run")
    assert expected in done.stdout, done.stderr
    assert done.returncode == 0, done.stderr


def split(arguments):
    return [str(SAMPLE) if word == "SAMPLE" else word for word in arguments.split()]
