import pytest
from pytest import approx

import han
from han.explanation.agreement import shares
from tests.cases import weighted


def test_agreement_on_paper(model):
    def four(*weights):
        return weighted(model.explain("a b c d"), range(8), [4], weights, [1])

    (agreement,) = han.compare([four(0.6, 0.2, 0.15, 0.05), four(0.05, 0.3, 0.2, 0.45)]).agreements
    assert agreement.rank_correlation == approx(-0.8)
    assert (agreement.shared, agreement.first_favours, agreement.second_favours) == (
        ("b",),
        "a",
        "d",
    )


def test_words_that_are_split_differently_align_by_span(model):
    base = model.explain("ab-cd e")
    joined = weighted(base, [0, 5, 6, 7], [2], [0.5, 0.5], [1])
    apart = weighted(base, [0, 2, 3, 5, 6, 7], [3], [0.1, 0.2, 0.7], [1])
    assert shares(apart, over=joined) == approx([0.3, 0.7])


@pytest.mark.parametrize(
    ("texts", "cause"), [(["a"], "not 1"), (["a"] * 5, "not 5"), (["a", "b"], "different")]
)
def test_compare_refuses(model, texts, cause):
    with pytest.raises(han.HanError, match=cause):
        han.compare(model.explain_many(texts))
