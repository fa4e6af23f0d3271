from dataclasses import replace

import pytest
from pytest import approx

import han
from han.explain.columns import shares
from han.explain.drawing import draw
from han.models import checkpoint
from tests.cases import printed, weighted


def test_agreement_on_paper():
    def four(*weights):
        return han.Explanation.from_weights([[*"abcd"]], [weights], [1], {"x": 1})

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


@pytest.mark.parametrize(
    "text",
    ["I would n't stay 2 hrs. The soup can&#39;t be good. 0/10", "Good? It is n't."],
)
def test_tokenizer_versions_compare_although_their_words_differ(model, tmp_path, text):
    stored = checkpoint.read(model.path)
    newer = replace(stored, tokenizer=stored.tokenizer | {"version": 2})
    checkpoint.save(newer, tmp_path / "newer.safetensors")
    pair = [model.explain(text), han.load(tmp_path / "newer.safetensors").explain(text)]
    assert pair[0].layout != pair[1].layout
    for first, second in (pair, pair[::-1]):
        assert shares(second, over=first).sum() == approx(1, abs=0.05)
        for _, rows in draw([first, second]).sections():
            assert printed("".join(word.text for row in rows for word in row.words)) == printed(
                text
            )
        comparison = han.from_json(han.compare([first, second]).to_json())
        assert "rank correlation" in comparison.to_svg(shading="difference")
        for at in range(len(first.sentences)):
            assert all(rows for _, rows in draw([first, second], sentences=(at, at + 1)).sections())
