import numpy as np

from han.evaluation.word_statistics import (
    common_histograms,
    histogram,
    most_informative,
    top_words,
)


def test_histogram_on_paper():
    counted = histogram(np.array([0.01, 1.0, 0.5]), np.array([0, 0, 2]), 3)
    assert [np.flatnonzero(row).tolist() for row in counted["counts"]] == [[0, 19], [], [10]]
    assert counted["means"] == [0.505, 0, 0.5]


def test_a_rare_word_that_tells_labels_apart_is_counted():
    vocabulary = [*(f"common{number}" for number in range(30)), "awful"]
    ids = np.array([*np.repeat(range(30), 20), *[30] * 6])
    classes = np.where(ids == 30, 0, np.arange(len(ids)) % 2)
    counted = common_histograms(vocabulary, ids, np.full(len(ids), 0.5), classes, 2, most=9)
    assert len(counted) == 9
    assert np.sum(counted["awful"]["counts"], axis=1).tolist() == [6, 0]
    assert most_informative(counted, each=1)[0] == "awful"


def test_top_words_are_the_darkest_each_once(model):
    result = model.explain("The soup was good, though the food was bad. Lovely soup!")
    darkest = [result.word_text(at).lower() for at in np.argsort(result.shades)[::-1]]
    words = list(dict.fromkeys(word for word in darkest if word.isalpha()))
    assert top_words(result, 4).lower().split() == words[:4]
