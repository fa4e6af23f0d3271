import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest, spearmanr
from sklearn import metrics as reference

from han.evaluation import metrics
from han.explanation.agreement import rank_correlation


@given(st.integers(0, 1000))
def test_scores_agree_with_scikit_learn_and_scipy(seed):
    random = np.random.default_rng(seed)
    table, true = random.dirichlet([1, 1, 1], 30), random.integers(3, size=30)
    scores = metrics.Scores("abc").add(table[:9], true[:9]).add(table[9:], true[9:]).summary()
    guesses, tied = table.argmax(axis=1), table.round(1)
    assert scores["macro_f1"] == approx(reference.f1_score(true, guesses, average="macro"))
    assert scores["confusion"] == reference.confusion_matrix(true, guesses).tolist()
    interval = binomtest(int((true == guesses).sum()), 30).proportion_ci(method="wilson")
    assert scores["interval"] == approx(list(interval))
    assert rank_correlation(tied[:, 0], true) == approx(spearmanr(tied[:, 0], true)[0])
    assert metrics.roc_auc(tied[:, 0], true == 0) == approx(
        reference.roc_auc_score(true == 0, tied[:, 0])
    )


def test_calibration_error_on_paper():
    scores = metrics.Scores("ab").add([[0.95, 0.05]] * 2 + [[0.65, 0.35]] * 2, [0, 1, 0, 0])
    assert scores.summary()["calibration_error"] == approx((0.45 + 0.35) / 2)
