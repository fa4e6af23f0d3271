import numpy as np
import pytest
from pytest import approx

import han
from han.explain.deletion import deletion_curves
from tests.cases import REVIEW

WITHOUT = [(4, 8)]


def test_a_curve_is_the_verdict_without_the_highest_words(model):
    result = model.explain(REVIEW, without=WITHOUT)
    effects = model.effects(REVIEW, "2", without=WITHOUT)
    curves = model.deletion_curves(REVIEW, ["attention", effects], without=WITHOUT)
    assert (curves.label, curves.removed[:3], curves.removed[-1]) == ("2", (0, 1, 2), 7)
    words, shades = zip(*result.words(), strict=True)
    for method, scores in (("attention", shades), ("leave-one-out", sum(effects.words, ()))):
        spans = [(words[at].start, words[at].end) for at in np.argsort(scores)[::-1]]
        expected = [
            model.explain(REVIEW, without=WITHOUT + spans[:count]).probabilities["2"]
            for count in curves.removed
        ]
        assert curves.probabilities[method] == approx(expected, abs=1e-5)
    assert list(curves.probabilities) == ["attention", "leave-one-out", "random"]
    assert curves.probabilities["random"][0] == approx(result.probabilities["2"], abs=1e-5)


def test_a_text_with_no_words_left_has_one_point(model):
    curves = model.deletion_curves("good", ["attention"], without=[(0, 4)])
    assert (curves.removed, curves.probabilities["random"]) == ((0,), approx((0.2,)))


def test_rankings_must_be_of_this_text_and_one_label(model):
    on_one, on_two = (model.effects(REVIEW, label) for label in "12")
    for text, rankings, cause in [
        (REVIEW, [on_one, on_two], 'effects are on "2"'),
        (REVIEW, [on_one, on_one], "Two rankings are by"),
        ("good", [on_one], "another text"),
        (REVIEW, ["shapley"], "model.effects"),
    ]:
        with pytest.raises(han.HanError, match=cause):
            model.deletion_curves(text, rankings)


def test_variants_must_have_a_place_for_each_word(model):
    with pytest.raises(han.HanError, match=r"not \(variants, 2\)"):
        model.read_variants("good soup", [True, False])
    alone, nothing = model.read_variants("good soup", [[1, 0], [0, 0]])
    assert alone == approx(list(model.explain("good").probabilities.values()), abs=1e-6)
    assert nothing == approx([0.2] * 5)


def test_the_random_curve_is_a_mean_over_orders_that_ignore_the_rankings():
    def share_of_first_half_left(kept):
        return kept[:, :200].mean(axis=1)

    curves = deletion_curves("1", 400, {"attention": -np.arange(400.0)}, share_of_first_half_left)
    assert curves.probabilities["attention"][-1] == 0
    assert curves.probabilities["random"] == approx(1 - np.array(curves.removed) / 400, abs=0.03)


def test_curves_on_the_rating_follow_the_side_that_the_text_is_on():
    yelp, text = han.load("yelp"), "Rude staff and awful fries. The patio was nice, the beer fine."
    effects = yelp.effects(text, target="rating", method="shapley")
    curves = yelp.deletion_curves(text, [effects])
    p = list(yelp.explain(text).probabilities.values())
    assert (curves.label, curves.target) == ("1", "rating")
    assert curves.probabilities["shapley"][0] == approx(p[0] + p[1] + p[2] / 2, abs=1e-5)
    assert curves.probabilities["shapley"][-1] < 0.3 < curves.probabilities["random"][-1]
