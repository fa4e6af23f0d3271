from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import han
from han.app.lab.edits import Edits, Shuffled, weights_of
from han.app.lab.reading import Reading
from han.models import checkpoint
from tests.cases import REVIEW


def reading(model, text=REVIEW, without=()):
    return Reading(model, model.explain(text, without=without))


def test_a_long_review_is_shown_in_windows_whose_sums_are_still_whole(model):
    text = "Good soup. " * 40 + "the staff " * 40
    steps, trace = reading(model, text).steps(40, 70), model.trace(text)
    words, sentences = steps["levels"]
    assert (words["first"], words["count"], sentences["first"]) == (60, 80, 30)
    assert words["weights"] == approx(trace.words[40].weights[60:], abs=1e-5)
    assert words["vector"] == approx(trace.words[40].vector, abs=1e-5)
    rows = [*steps["contributions"], steps["others"], steps["bias"]]
    assert np.sum(rows, axis=0) == approx(trace.logits, abs=1e-3)


def test_struck_words_stay_out_of_steps_and_edits(model):
    without = [(0, 22), (23, 29)]
    struck = reading(model, without=without)
    steps = struck.steps(0, 0)
    assert steps["sentences"][0]["words"] == ["staff", ",", "though", "!"]
    assert steps["logits"] == approx(model.trace(REVIEW, without=without).logits, abs=1e-5)
    expected = model.explain(REVIEW, without=without, word_weights={0: [1, 0, 0, 0]})
    assert struck.edited(Edits(words={0: [1, 0, 0, 0]})) == expected


def test_an_outcome_says_whether_the_verdict_held(model):
    own = reading(model)
    rival = min(own.result.probabilities, key=own.result.probabilities.get)
    edited = own.result.replace(edited=True)
    flipped = edited.replace(probabilities=own.result.probabilities | {rival: 1.0})
    states = [own.outcome(each)["state"] for each in (own.result, edited, flipped)]
    assert states == ["own", "holds", "flips"]
    foreign = reading(model, "Суп был холодный")
    outcome = foreign.outcome(foreign.edited(Edits(words={0: [1, 0, 0]})))
    assert (outcome["state"], outcome["after"]["verdict"]) == ("unread", "Cannot read this text")


def test_survival_is_quoted_from_the_card(model, tmp_path):
    card = {"explanations": {"survival": {"count": 1200, "uniform": 0.881, "shuffled": 0.75}}}
    checkpoint.save(replace(checkpoint.read(model.path), card=card), tmp_path / "a.safetensors")
    assert reading(model).survival_line() is None
    assert reading(han.load(tmp_path / "a.safetensors")).survival_line() == (
        "On 1,200 reviews, the verdict of a survived uniform attention 88% of the time, "
        "and shuffled attention 75%."
    )


@pytest.mark.parametrize(
    ("text", "without", "cause"),
    [("good", [(0, 4)], "Every word is struck"), ("good soup. " * 1667, (), "5,000 words")],
    ids=["struck", "long"],
)
def test_refusals_name_their_cause(model, text, without, cause):
    with pytest.raises(han.HanError, match=cause):
        reading(model, text, without)


def test_a_shuffle_is_always_another_order():
    assert {tuple(weights_of(Shuffled(seed), [0.2, 0.8])) for seed in range(20)} == {(0.8, 0.2)}
    assert len({tuple(weights_of(Shuffled(seed), [1, 2, 3])) for seed in range(60)}) == 5
