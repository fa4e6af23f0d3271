import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest, spearmanr
from sklearn import metrics as reference

import han
from han.analysis import metrics, truth
from han.analysis.collection import Predictions, Reviews
from han.analysis.table import WordTable
from han.analysis.words import histogram
from han.corpus import open_corpus
from han.explanation import Arrays
from han.render.spreadsheet import results_csv
from tests.cases import REVIEW, SAMPLE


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
    assert metrics.rank_correlation(tied[:, 0], true) == approx(spearmanr(tied[:, 0], true)[0])
    assert metrics.roc_auc(tied[:, 0], true == 0) == approx(
        reference.roc_auc_score(true == 0, tied[:, 0])
    )


def test_calibration_error_on_paper():
    scores = metrics.Scores("ab").add([[0.95, 0.05]] * 2 + [[0.65, 0.35]] * 2, [0, 1, 0, 0])
    assert scores.summary()["calibration_error"] == approx((0.45 + 0.35) / 2)


def test_histogram_on_paper():
    counted = histogram(np.array([0.01, 1.0, 0.5]), np.array([0, 0, 2]), 3)
    assert [np.flatnonzero(row).tolist() for row in counted["counts"]] == [[0, 19], [], [10]]
    assert counted["means"] == [0.505, 0, 0.5]


def test_agreement_on_paper(model):
    def weighted(*weights):
        arrays = Arrays([0, 1, 2, 3, 4, 5, 6, 7], [4], [1] * 4, weights, [1])
        return replace(model.explain("a b c d"), arrays=arrays)

    (agreement,) = han.compare(
        [weighted(0.6, 0.2, 0.15, 0.05), weighted(0.05, 0.3, 0.2, 0.45)]
    ).agreements
    assert agreement.rank_correlation == approx(-0.8)
    assert (agreement.shared, agreement.first_favours, agreement.second_favours) == (
        ("b",),
        "a",
        "d",
    )


def test_words_that_are_split_differently_align_by_span(model):
    base = model.explain("ab-cd e")
    joined = replace(base, arrays=Arrays([0, 5, 6, 7], [2], [1, 1], [0.5, 0.5], [1]))
    apart = replace(base, arrays=Arrays([0, 2, 3, 5, 6, 7], [3], [1] * 3, [0.1, 0.2, 0.7], [1]))
    assert WordTable(apart).shares_over(WordTable(joined)) == approx([0.3, 0.7])


@pytest.mark.parametrize(
    ("texts", "cause"), [(["a"], "not 1"), (["a"] * 5, "not 5"), (["a", "b"], "different")]
)
def test_compare_refuses(model, texts, cause):
    with pytest.raises(han.HanError, match=cause):
        han.compare(model.explain_many(texts))


def test_faithfulness_is_the_fall_without_the_top_tenth(model):
    result = model.explain(REVIEW)
    ranked = [(w.start, w.end) for w, _ in sorted(result.words(), key=lambda pair: -pair[1])]
    assert len(ranked) == 15

    def without(spans):
        return model.explain(REVIEW, without=spans).probabilities[result.label]

    scores = truth.faithfulness(model, [REVIEW, " "])
    assert (scores["count"], scores["skipped"]) == (1, 1)
    assert scores["fall"]["attention"] == approx(without([]) - without(ranked[:2]), abs=1e-5)
    assert scores["kept"]["attention"] == approx(without(ranked[2:]), abs=1e-5)


def test_plausibility_follows_the_majority_of_annotators(model):
    text = "good soup not bad"
    shades = [shade for _, shade in model.explain(text).words()]
    best, worst = ([int(shade == pick(shades)) for shade in shades] for pick in (max, min))
    assert truth.plausibility(model, [(text, [best, best, worst])])["auc"]["attention"] == 1
    assert truth.plausibility(model, [(text, [best, worst, worst])])["auc"]["attention"] == 0


@pytest.fixture(scope="module")
def reviews():
    return Reviews(open_corpus(SAMPLE), lambda share: None)


def test_a_collection_agrees_with_explain_and_with_the_command(model, reviews, run):
    found = Predictions(reviews, model, lambda share: None)
    results = model.explain_many(map(reviews.text, range(len(reviews))))
    assert [model.labels[at] for at in found.predicted] == [each.label for each in results]
    assert found.sentences[3].as_py() == max(results[3].sentences, key=lambda s: s.weight).text
    for typed in ("good", "brisket"):  # a known word, and an unknown one
        weights = [w.weight for each in results for w, _ in each.words() if w.text.lower() == typed]
        uses = found.uses(typed)
        assert weights
        assert uses.weights == approx(weights, abs=1e-3)
        assert typed in found.sentence_at(uses.rows[-1], uses.positions[-1]).lower()
    sure_and_wrong = [
        r.label != true and r.probabilities[r.label] >= 0.7
        for r, true in zip(results, reviews.labels, strict=True)
    ]
    assert found.confident_mistakes().tolist() == sure_and_wrong
    sheets = results_csv([found]).decode(), run("predict", SAMPLE, "-c", model.path)[1]
    page, command = (
        [row[:4] + row[-2:] for row in csv.reader(io.StringIO(each))] for each in sheets
    )
    assert page == command


def test_scores_are_withheld_for_labels_that_a_checkpoint_lacks(model, other, reviews):
    stars, moods = (Predictions(reviews, each, lambda share: None) for each in (model, other))
    assert (moods.scores, moods.confident_mistakes().any()) == (None, False)
    assert 'moods lacks: "1", "2"' in moods.withheld
    assert (moods.predicted >= 0).all()
    assert stars.disagrees_with(moods) is None
    assert not stars.disagrees_with(stars).any()
