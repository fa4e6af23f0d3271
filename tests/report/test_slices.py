import numpy as np
import pytest
from pytest import approx

from han.report.columns import group
from han.report.slices import slicing, worth_showing
from tests.shop import findings, shop_reviews

KINDS, DATES, _, TEXTS = zip(*shop_reviews(), strict=True)


@pytest.fixture(scope="module")
def found(shop):
    return findings(shop, TEXTS)


def sliced(found, cells, most=10):
    return slicing("a", group("a", cells), found, most).slices


def test_a_slice_has_its_count_verdicts_interval_and_leading_themes(found):
    tops, coats, hats = sliced(found, KINDS)
    assert [(each.value, each.count, each.verdicts) for each in (tops, coats, hats)] == [
        ("Tops", 39, [0, 39]),
        ("Coats", 20, [8, 12]),
        ("Hats", 1, [1, 0]),
    ]
    assert (coats.share, coats.interval) == (0.4, approx((0.2188, 0.6134), abs=1e-4))
    assert (tops.differs, coats.differs) == (-1, 1)
    assert [(each.reviews, each.unusual) for each in coats.themes["complaints"]] == [
        (12, True),
        (8, False),
    ]
    assert tops.themes["complaints"] == []


def test_one_review_is_not_marked_as_a_finding(found):
    hats = sliced(found, KINDS)[-1]
    assert (hats.share, hats.differs, hats.themes["complaints"][0].unusual) == (1, 0, False)


def test_small_slices_are_pooled_and_none_is_lost(found):
    cells = ["big"] * 30 + [" BIG "] * 10 + [""] * 5 + list("abcdefghijklmno")
    assert [(each.value, each.count) for each in sliced(found, cells, 2)] == [
        ("big", 40),
        ("(blank)", 5),
        ("(15 smaller ones)", 15),
    ]


def test_months_stand_in_order(found):
    cells = ["", "soon", *(f"2024-02-{n:02}" for n in range(1, 29)), *DATES[:10], *DATES[-20:]]
    assert [(each.value, each.count) for each in sliced(found, cells)] == [
        ("2024-01", 10),
        ("2024-02", 48),
        ("(blank)", 1),
        ("(not a date)", 1),
    ]


def test_only_a_column_of_a_few_large_groups_is_shown_unasked():
    columns = KINDS, DATES, [str(n) for n in range(60)], ["same"] * 60, [""] * 60
    shown = [worth_showing(group("a", each), np.ones(60, bool)) for each in columns]
    assert shown == [True, True, False, False, False]
