import csv
import io

import pytest
from pytest import approx

from han.analysis.predictions import Predictions
from han.analysis.reviews import Reviews
from han.analysis.spreadsheet import results_csv
from han.corpus import open_corpus
from tests.cases import SAMPLE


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
