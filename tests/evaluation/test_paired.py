import numpy as np
import pytest
from pytest import approx

from han.evaluation.paired import compare, paired_in_words


def changed(gained, lost, count=1000):
    first = [False] * gained + [True] * (count - gained)
    return compare(first, [True] * (count - lost) + [False] * lost)


def test_the_figures_are_those_of_mcnemars_exact_test():
    found = changed(31, 12)
    assert (len(found.gained), len(found.lost), found.difference) == (31, 12, 0.019)
    assert found.interval == approx((0.006, 0.032), abs=5e-4)
    assert found.p == approx(0.0054, abs=1e-4)
    assert changed(6, 0).p == approx(2 / 2**6)


def test_rows_keep_their_numbers_when_some_are_not_scored():
    paired = compare([0, 0, 1, 1, 0], [1, 1, 0, 1, 1], [False, True, True, True, True])
    assert (paired.count, paired.gained, paired.lost, paired.difference) == (4, (1, 4), (2,), 0.25)


def test_the_interval_holds_the_true_difference_95_times_in_100():
    outcomes = np.random.default_rng(0).choice(3, (400, 80), p=[0.08, 0.03, 0.89])
    intervals = [compare(each != 0, each != 1).interval for each in outcomes]
    assert 0.93 < np.mean([low <= 0.05 <= high for low, high in intervals]) < 0.99


@pytest.mark.parametrize(
    ("gained", "lost", "words"),
    [
        (31, 12, "new is better than old"),
        (12, 31, "new is worse than old"),
        (20, 12, "could be chance"),
        (5, 0, "too few rows"),
        (0, 0, "exactly the same rows"),
    ],
)
def test_the_words_say_whether_it_could_be_chance(gained, lost, words):
    conclusion, figures = paired_in_words(changed(gained, lost), "old", "new")
    assert words in conclusion
    assert f"new gains {gained} and loses {lost}" in figures
