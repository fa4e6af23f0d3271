import numpy as np

from han.analysis.words import histogram


def test_histogram_on_paper():
    counted = histogram(np.array([0.01, 1.0, 0.5]), np.array([0, 0, 2]), 3)
    assert [np.flatnonzero(row).tolist() for row in counted["counts"]] == [[0, 19], [], [10]]
    assert counted["means"] == [0.505, 0, 0.5]
