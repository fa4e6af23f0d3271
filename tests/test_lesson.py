"""Follows docs/lesson.md: its own texts and commands must give its answers."""

import re
import shlex

import numpy as np
import pytest
from pytest import approx

import han
from benchmarks.server import ROOT
from han.app.lab import snapshots
from han.app.lab.edits import Edits, Shuffled
from han.app.lab.reading import Reading

EXERCISES = re.split(r"\n## \d\. ", (ROOT / "docs/lesson.md").read_text("utf-8"))


def texts(exercise):
    return re.findall(r"[Tt]ype\s`(.+?)`", EXERCISES[exercise])


@pytest.fixture
def yelp():
    if han.load().name != "yelp":
        pytest.skip("the Yelp checkpoint has been deleted")
    return han.load()


def test_following_a_word(yelp):
    pair, praise = texts(1)
    plain, negated = yelp.trace(pair).words
    assert plain.inputs[3] == approx(negated.inputs[4])
    (forward, backward), other = np.split(plain.states[3], 2), np.split(negated.states[4], 2)
    assert (forward != approx(other[0], abs=0.01), backward == approx(other[1], abs=1e-5)) == (1, 1)
    ratio = plain.weights[3] / plain.weights[1]
    assert ratio == approx(np.exp(plain.scores[3] - plain.scores[1]), rel=1e-3)
    cells = yelp.trace(praise).contributions  # (sentences, stars)
    assert cells[:, 0].max() < -0.05 < 0.05 < cells[:, -1].min()


def test_changing_the_attention(yelp):
    rant, mixed = texts(2)
    reading = Reading(yelp, yelp.explain(rant))
    edits = ["uniform", *map(Shuffled, range(60))]
    holds = [reading.edited(Edits(each, each)).label == reading.result.label for each in edits]
    assert (holds[0], np.mean(holds) >= 0.9) == (True, True)

    second = yelp.explain(mixed).sentences[1]
    struck = yelp.explain(mixed, without=[(second.start, second.end)])
    assert struck.rating > yelp.explain(mixed, sentence_weights=[1, 0]).rating + 0.3


def test_watching_it_learn():
    (text,), run = texts(3), snapshots.run_of(snapshots.BUNDLED)
    first, *later = snapshots.read_with_each(run, lambda model: model.explain(text), print)
    for sentence in first.result.sentences:
        even = [1 / len(sentence.words)] * len(sentence.words)
        assert [word.weight for word in sentence.words] == approx(even, rel=0.35)
    risen = next(each for each in later if each.accuracy > 0.5)
    assert (risen.result.label, risen.top_share < 1.3 * first.top_share) == ("5", True)
    assert later[-1].top_share > 1.5 * first.top_share


def test_the_training_command_leaves_snapshots_for_the_lab(run, tmp_path, monkeypatch):
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HAN_ENCODER", "off")
    train, app = (shlex.split(line) for line in re.findall(r"bin/han (.*)", EXERCISES[3]))
    code, _, errors = run(*train)
    assert code == 0, errors
    assert len(snapshots.run_of(tmp_path / app[-1]).snapshots) > 2


def test_where_methods_disagree(yelp):
    (text,) = texts(4)
    result, found = yelp.explain(text), yelp.breakdown(text)
    assert found.baseline + sum(each.value for each in found.phrases) == approx(result.rating)

    at, others = result.word_texts.index("bland"), [(result.sentences[1].start, len(text))]
    methods = "leave-one-out", "gradients", "shapley"
    one, gradients, shapley = (yelp.effects(text, target="rating", method=m) for m in methods)
    alone = yelp.effects(text, target="rating", without=others)
    assert max(shapley.words[0][at], alone.words[0][at]) < -2 * abs(one.words[0][at])

    curves = yelp.deletion_curves(text, ["attention", one, gradients, shapley], target="rating")
    areas = {name: np.trapezoid(p, curves.removed) for name, p in curves.probabilities.items()}
    assert max(areas, key=areas.get) == "random"
