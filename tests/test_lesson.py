"""Follows docs/lesson.md: its own texts and commands must give its answers."""

import re
import shlex

import numpy as np
import pytest
from pytest import approx

import han
from benchmarks.server import ROOT
from han.app.lab import snapshots

EXERCISES = re.split(r"\n## \d\. ", (ROOT / "docs/lesson.md").read_text("utf-8"))


def texts(exercise):
    return re.findall(r"[Tt]ype\s`(.+?)`", EXERCISES[exercise])


@pytest.fixture
def yelp():
    if han.load().name != "yelp":
        pytest.skip("the Yelp checkpoint has been deleted")
    return han.load()


def test_a_state_is_not_a_word(yelp):
    pair, mixed = texts(1)
    plain, negated = yelp.trace(pair).words
    assert plain.inputs[3] == approx(negated.inputs[4])
    (forward, backward), other = np.split(plain.states[3], 2), np.split(negated.states[4], 2)
    assert (forward != approx(other[0], abs=0.01), backward == approx(other[1], abs=1e-5)) == (1, 1)

    trace = yelp.trace(mixed)
    assert trace.sentences.weights[0] > 0.5
    assert trace.contributions[0, trace.logits.argmax()] < -0.05


def test_no_attention_on_a_sentence_is_not_its_removal(yelp):
    (text,) = texts(2)
    second = yelp.explain(text).sentences[1]
    unattended = yelp.explain(text, sentence_weights=[1, 0])
    assert unattended.label != yelp.explain(text, without=[(second.start, second.end)]).label


def test_the_training_command_leaves_snapshots_for_the_lab(run, tmp_path, monkeypatch):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HAN_ENCODER", "off")
    train, app = (shlex.split(line) for line in re.findall(r"bin/han (.*)", EXERCISES[3]))
    code, _, errors = run(*train)
    assert code == 0, errors
    assert len(snapshots.run_of(tmp_path / app[-1]).snapshots) > 2


def test_the_methods_disagree_on_dull():
    model, (text,) = han.load("imdb"), texts(4)
    result = model.explain(text)
    at = [word.text for word in result.sentences[1].words].index("dull")
    methods = "leave-one-out", "gradients", "shapley"
    one, gradients, shapley = (model.effects(text, method=method) for method in methods)
    assert (result.label, one.words[1][at] < 0 < shapley.words[1][at]) == ("negative", True)
    last = result.sentences[-1]
    assert model.effects(text, "negative", without=[(last.start, last.end)]).words[1][at] > 0.05

    curves = model.deletion_curves(text, ["attention", one, gradients, shapley])
    areas = {name: np.trapezoid(p, curves.removed) for name, p in curves.probabilities.items()}
    assert (min(areas, key=areas.get), areas["leave-one-out"] > areas["random"]) == ("shapley", 1)
    assert model.flip(text)
