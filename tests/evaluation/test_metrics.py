import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics as reference

from han.evaluation import metrics


@given(st.integers(0, 1000))
def test_scores_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    table, true = random.dirichlet([1, 1, 1], 30), random.integers(3, size=30)
    scores = metrics.scores("abc", table, true)
    guesses = table.argmax(axis=1)
    assert scores["macro_f1"] == approx(reference.f1_score(true, guesses, average="macro"))
    assert scores["confusion"] == reference.confusion_matrix(true, guesses).tolist()
    expected = reference.precision_recall_fscore_support(true, guesses, zero_division=0)
    for measure, values in zip(("precision", "recall", None, "count"), expected, strict=True):
        if measure:
            assert [each[measure] or 0 for each in scores["per_label"].values()] == approx(values)


def test_calibration_error_on_paper():
    scores = metrics.scores("ab", [[0.95, 0.05]] * 2 + [[0.65, 0.35]] * 2, [0, 1, 0, 0])
    assert scores["calibration_error"] == approx((0.45 + 0.35) / 2)


def test_the_interval_is_wilsons():
    assert metrics.wilson_interval(81, 263) == approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
