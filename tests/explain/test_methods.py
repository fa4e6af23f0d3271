"""Gradients and Shapley values, held to independent references, and what all methods share."""

from itertools import chain, permutations, product

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import han
from benchmarks.texts import review
from han.errors import TooMuchWorkError
from tests.cases import REVIEW, reviews

METHODS = ("leave-one-out", "gradients", "shapley")
SHORT = "Good soup, staff\nnot bad"


@pytest.fixture(scope="module")
def unbiased(make_checkpoint):
    """Zero vectors are neutral for it, so gradients need no long search for a baseline."""

    def change(tensors):
        for name in tensors:
            tensors[name] *= "bias" not in name

    return han.load(make_checkpoint("unbiased", change=change))


def flat(rows):
    return np.array([*chain(*rows)])


def exact_owen(model, text, label):
    """Each word's gains in every order, by `explain` alone: (orders, words)."""
    sentences = [[(w.start, w.end) for w in each.words] for each in model.explain(text).sentences]
    words, known = [*chain(*sentences)], {}

    def p(absent):
        key = frozenset(absent)
        if key not in known:
            known[key] = model.explain(text, without=absent).probabilities[label]
        return known[key]

    gains = []
    for turn in permutations(sentences):
        for parts in product(*map(permutations, turn)):
            order = [*chain(*parts)]
            gains.append([p(order[at + 1 :]) - p(order[at:]) for at in map(order.index, words)])
    return np.array(gains)


@pytest.mark.parametrize("pooling", ["attention", "max"])
def test_shapley_nears_the_exact_owen_value_and_knows_its_error(make_checkpoint, pooling):
    model = han.load(make_checkpoint(f"owen-{pooling}", pooling=pooling))
    exact = exact_owen(model, SHORT, "2")
    found = model.effects(SHORT, "2", method="shapley", samples=4000)
    errors = exact.std(axis=0) / 4000**0.5
    assert (abs(flat(found.words) - exact.mean(axis=0)) < 4 * errors).all()
    assert abs(exact.mean(axis=0)).max() > 20 * errors.max()
    assert flat(found.word_errors) == approx(errors, rel=0.15)
    assert found.sentence_errors[0] == approx(exact[:, :4].sum(1).std() / 4000**0.5, rel=0.1)


def test_one_order_of_shapley_is_one_of_the_possible_orders(model):
    exact = exact_owen(model, SHORT, "2")
    for seed in range(5):
        found = model.effects(SHORT, "2", method="shapley", samples=1, seed=seed)
        assert abs(exact - flat(found.words)).max(axis=1).min() < 1e-5
        assert found.word_errors is None


@settings(max_examples=15)
@given(reviews(), st.sampled_from([[], [(0, 5)]]))
def test_shapley_values_sum_to_the_probability_less_the_uniform_share(model, text, without):
    result = model.explain(text, without=without)
    found = model.effects(text, method="shapley", samples=3, without=without)
    assert found.sentences == approx([sum(row) for row in found.words])
    assert sum(found.sentences) == approx(result.probabilities[result.label] - 0.2, abs=1e-5)
    assert found.baseline == approx(0.2)
    assert result.with_effects(found).effects.label == result.label


def test_a_seed_repeats_its_orders_and_the_settings_are_kept(model, unbiased):
    first, again, other = (
        model.effects(REVIEW, method="shapley", samples=4, seed=seed) for seed in (7, 7, 8)
    )
    assert first == again
    assert first.words != other.words
    assert (first.method, first.samples, first.seed) == ("shapley", 4, 7)
    assert [model.effects(REVIEW, method=each).samples for each in METHODS[::2]] == [None, 32]
    assert unbiased.effects(REVIEW, method="gradients", samples=9).samples == 9


@pytest.mark.parametrize("pooling", ["attention", "mean", "max"])
def test_gradients_sum_to_the_change_from_their_baseline(make_checkpoint, pooling):
    model = han.load(make_checkpoint(f"full-{pooling}", pooling=pooling))
    with torch.inference_mode():
        found = model.effects(REVIEW, "3", method="gradients", samples=300, without=[(4, 8)])
    end = model.explain(REVIEW, without=[(4, 8)]).probabilities["3"]
    assert sum(found.sentences) == approx(end - found.baseline, rel=0.02)
    assert found.sentences == approx([sum(row) for row in found.words])


@pytest.mark.parametrize(("name", "middle"), [("imdb", 0.5), ("amazon", 3), ("topics", 0.1)])
@pytest.mark.parametrize("words", [4, 300])
def test_gradients_start_from_a_neutral_verdict_and_hold_their_sum(name, middle, words):
    model, text = han.load(name), review(3, words)
    found = model.effects(text, target="rating", method="gradients")
    assert found.baseline == approx(middle, abs=0.02 if middle < 1 else 0.1)
    assert found.baseline + sum(found.sentences) == approx(model.explain(text).rating, abs=0.02)


@pytest.mark.parametrize("method", METHODS)
def test_effects_on_the_rating_are_those_on_each_label_times_its_stars(unbiased, method):
    model, settings = unbiased, {"method": method, "samples": 5}
    found = model.effects(REVIEW, target="rating", **settings)
    parts = [int(each) * flat(model.effects(REVIEW, each, **settings).words) for each in "12345"]
    assert (found.label, found.target) == ("5", "rating")
    assert flat(found.words) == approx(sum(parts), abs=1e-5)
    assert abs(flat(found.words)).max() > 0.01


@pytest.mark.parametrize("method", METHODS)
def test_a_text_with_every_word_struck_has_no_effects(model, method):
    found = model.effects("good", method=method, without=[(0, 4)])
    assert (found.words, found.method) == ((), method)


@pytest.mark.parametrize("method", [*METHODS, "flip"])
def test_progress_comes_often_and_can_stop_the_work(model, method):
    def work(progress):
        text = "The soup was good, but the staff was not lovely. " * 60
        if method == "flip":
            return model.flip(text, progress=progress)
        return model.effects(text, method=method, samples=25, progress=progress)

    shares = []
    work(shares.append)
    assert (len(shares) > 2, shares, shares[-1]) == (True, sorted(shares), 1)
    with pytest.raises(ZeroDivisionError):
        work(lambda _: 1 / 0)


@pytest.mark.parametrize(
    ("text", "method", "samples", "cause"),
    [
        *(("good soup. " * 1700, each, None, "5,000 words") for each in (*METHODS, "flip")),
        ("good " * 1500, "leave-one-out", None, "sentences are too long"),
        ("good " * 1000, "shapley", None, "19 orders or fewer"),
        ("good", "shapley", 10**9, "too much work"),
        ("good", "gradients", 1001, "up to 1,000 steps"),
    ],
    ids=lambda value: str(value)[:14],
)
def test_too_much_work_is_refused_before_any_is_done(
    model, monkeypatch, text, method, samples, cause
):
    monkeypatch.setattr(model, "varies", None)
    with pytest.raises(TooMuchWorkError, match=cause):
        model.check_limit(text, method, samples=samples)
    with pytest.raises(TooMuchWorkError, match=cause):
        model.flip(text) if method == "flip" else model.effects(
            text, method=method, samples=samples
        )
    model.check_limit(text, "attention")
    model.check_limit(text, method, without=[(5, len(text))] * (len(text) > 5))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "lime"}, "leave-one-out, gradients, shapley"),
        ({"method": "shapley", "samples": 0}, "1 or more"),
        ({"method": "gradients", "samples": 2.5}, "whole number"),
        ({"method": "shapley", "seed": -1}, "`seed`"),
        ({"target": "4"}, "use `label`"),
        ({"target": "rating", "label": "4"}, "not both"),
    ],
)
def test_wrong_settings_are_named(model, settings, cause):
    with pytest.raises(han.HanError, match=cause):
        model.effects(REVIEW, **settings)
