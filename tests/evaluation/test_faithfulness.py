import numpy as np
import pytest
from pytest import approx
from scipy.stats import spearmanr, ttest_1samp
from sklearn.metrics import roc_auc_score

import han
from han.evaluation.explanations import faithfulness, plausibility, score_reviews
from han.explain.methods import METHODS
from tests.cases import REVIEW

TEXTS = [REVIEW, "Lovely soup, though not good food.", "Bad service. Very good soup."]


def ranking(model, text, method):
    if method == "attention":
        return model.explain(text).shades
    return np.concatenate(model.effects(text, method=method).words)


@pytest.fixture(scope="module")
def reviews(model):
    return score_reviews(model, [(text, None) for text in [*TEXTS, " "]], list(METHODS))


@pytest.mark.parametrize("method", METHODS)
def test_the_measures_are_the_falls_without_the_top_words_and_with_only_them(
    model, reviews, method
):
    result = model.explain(REVIEW)
    ranked = result.spans[np.argsort(-ranking(model, REVIEW, method))].tolist()
    assert len(ranked) == 15
    counts = [1, 1, 2, 3, 8]  # 1, 5, 10, 20 and 50%, rounded up

    def fall(spans):
        after = model.explain(REVIEW, without=spans).probabilities
        return result.probabilities[result.label] - after[result.label]

    found = reviews[0].methods[method]
    assert found.comprehensiveness == approx([fall(ranked[:n]) for n in counts], abs=1e-5)
    assert found.sufficiency == approx([fall(ranked[n:]) for n in counts], abs=1e-5)


def test_effects_agree_with_each_other_by_value_and_with_attention_by_size(model, reviews):
    attention, exact, gradients = (ranking(model, REVIEW, each) for each in [*METHODS][:3])
    found = reviews[0].agreement
    assert found["attention", "gradients"] == approx(spearmanr(attention, abs(gradients))[0])
    assert found["leave-one-out", "gradients"] == approx(spearmanr(exact, gradients)[0])


def test_means_are_over_fractions_and_then_reviews_with_students_interval(reviews):
    found = faithfulness(reviews, 4)
    assert (found["count"], found["skipped"]) == (3, 1)
    values = [each.methods["shapley"].sufficiency.mean() for each in reviews]
    assert found["sufficiency"]["shapley"]["mean"] == approx(np.mean(values))
    interval = ttest_1samp(values, 0).confidence_interval()
    assert found["sufficiency"]["shapley"]["interval"] == approx(list(interval))
    assert faithfulness(reviews[:1], 1)["sufficiency"]["shapley"]["interval"] is None


def test_a_marked_piece_takes_the_highest_score_of_its_words(model):
    text, marked = "good, soup not! bad food", np.array([1, 0, 1, 0, 0], bool)
    reviews = score_reviews(model, [(text, marked), (text, marked | True)], list(METHODS))
    found = plausibility(reviews, 2)
    assert (found["count"], found["skipped"]) == (1, 1)
    for method in METHODS:
        pooled = np.maximum.reduceat(ranking(model, text, method), [0, 2, 3, 5, 6])
        assert found["auc_by_method"][method]["mean"] == approx(roc_auc_score(marked, pooled))


def test_a_review_past_one_methods_limit_is_left_out_for_all(model):
    reviews = [("good " * 6000, None), (REVIEW, None)]
    assert [each.row for each in score_reviews(model, reviews, list(METHODS))] == [1]


def test_a_checkpoint_that_overflows_is_not_taken_for_a_long_text(make_checkpoint):
    def overflow(tensors):
        tensors["output.weight"][:] = 3e38

    model = han.load(make_checkpoint("overflowing", change=overflow))
    with pytest.raises(han.HanError, match="overflow"):
        score_reviews(model, [(REVIEW, None)], list(METHODS))
