import numpy as np
import pytest

import han
from han.report.themes.sides import Sides, find_sides
from tests.shop import save_shop


@pytest.mark.parametrize(
    ("labels", "order", "values"),
    [
        ("Positive Negative", (0, 0), [1, -1]),
        ("0 1", (-1, 1), [-1, 1]),
        ("1 2 3", (1, 0, -1), [1, 0, -1]),  # grades
        ("glad angry", (1, -1), [1, -1]),
        ("1 2 3 4", (0, 0, 0, 0), None),  # numbered topics
        ("sport money", (0.1, -0.1), None),
    ],
)
def test_sides_come_from_names_or_from_the_checkpoint(tmp_path, labels, order, values):
    path = save_shop(tmp_path / "a.safetensors", {each: each for each in labels.split()}, order)
    sides = find_sides(han.load(path))
    assert (sides and sides.values.round(2).tolist()) == values


def test_stars_have_sides_however_little_the_checkpoint_has_learned(model):
    assert find_sides(model).values.tolist() == [-1, -0.5, 0, 0.5, 1]


def test_a_stance_is_measured_from_the_checkpoints_own_plain_statement():
    sides = Sides(None, np.array([-1, 1]), plain=0.5, margin=0.25)
    stances = sides.of(np.array([[0.25, 0.75], [0.5, 0.5], [0, 1]]))
    assert stances == pytest.approx([0, -4 / 3, 4])
