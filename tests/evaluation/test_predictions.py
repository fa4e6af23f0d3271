import numpy as np
import pytest
from pytest import approx

from han.evaluation.gaps import gaps, recurring, widest
from han.evaluation.predictions import Predictions, predict, rows_of
from han.labels import UnknownLabelsError


def table(labels, rows, unreadable=()):
    readable = np.array([at not in unreadable for at in range(len(rows))])
    return Predictions("mine", tuple(labels), np.array(rows, np.float32), readable)


def test_a_table_has_the_models_answer_for_every_row(shop):
    texts = ["Great shop.", " ", "Awful shop.", "x" * 200_001]
    found = predict(shop, rows_of(texts))
    assert found.probabilities[2] == approx([*shop.explain(texts[2]).probabilities.values()], 1e-4)
    assert (found.predicted >= 0).tolist() == [True, False, True, False]


def test_a_score_counts_unreadable_rows_and_not_those_with_no_text_or_label():
    found = table("ab", [[1, 0], [1, 0], [0, 0], [0, 1], [0, 1]], unreadable=[1])
    summary = found.scored_by(["A", "b", "a", "", "b"]).summary
    assert [summary[key] for key in ("count", "skipped", "unreadable")] == [3, 2, 1]
    assert summary["accuracy"] == approx(2 / 3)
    assert found.scored_by([""] * 5).summary is None
    with pytest.raises(UnknownLabelsError, match='mine lacks: "c"'):
        found.scored_by(["c"] * 5)


def test_five_stars_are_set_against_two_sides_and_unordered_labels_by_name():
    stars = table("12345", [[0, 0, 0, 1, 0], [1, 0, 0, 0, 0], [1, 0, 0, 0, 0]], unreadable=[2])
    sides = table(["good", "bad"], [[0.5, 0.5], [0.9, 0.1], [1, 0]])
    found = gaps(stars, sides, (np.linspace(0, 1, 5), [1, 0]))
    assert found == approx([-0.25, 0.9, np.nan], nan_ok=True)
    assert widest(found).tolist() == [1, 0]
    assert gaps(stars, sides, None) is None
    assert gaps(sides, table(["Bad", "Good"], [[0.5, 0.5]] * 3), None) == approx([0, 0.4, 0.5])


@pytest.mark.parametrize("phrase", ["not bad really", "不 太 好"])
def test_a_planted_phrase_is_the_one_that_recurs_and_noise_gives_none(phrase):
    random = np.random.default_rng(0)
    words = [f"w{n}" for n in range(200)] + phrase.split()
    texts = [" ".join(random.choice(words, 12)) for _ in range(400)]
    gap = random.standard_t(2, 400) / 50
    assert recurring(texts, gap) == []
    for row in range(20):
        texts[row], gap[row] = f"{texts[row]} {phrase}", gap[row] - 0.5
    (found,) = recurring(texts, gap)
    assert len(found.text) > 1
    assert found.text.replace(" ", "") in phrase.replace(" ", "")
    assert (set(found.rows) >= set(range(20)), found.gap) == (True, approx(-0.5, abs=0.08))
