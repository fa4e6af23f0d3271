import json
import re
from math import inf, nan

import numpy as np
import pytest
from pytest import approx

import han
from tests.cases import REVIEW


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 1], "has 2 weights, but the model reads 3"),
        ([], "has 0 weights"),
        ([1, -1, 1], "holds -1"),
        ([1, nan, 1], "holds nan"),
        ([1, inf, 1], "holds inf"),
        ([0, 0, 0], "all zeros"),
        ([[1, 1, 1]], "flat list"),
        (3, "flat list"),
        (["a", 1, 1], "list of numbers"),
        ({0: 1}, "list of numbers"),
    ],
)
def test_wrong_weights_are_refused_with_the_cause(model, weights, cause):
    for edits in ({"sentence_weights": weights}, {"word_weights": {1: weights}}):
        for call in (model.explain, model.trace):
            with pytest.raises(han.HanError, match=re.escape(cause)):
                call("Good. Bad soup. Fine.", **edits)


@pytest.mark.parametrize("weights", [{3: [1]}, {-1: [1] * 4}, {"0": [1]}, [[1]], np.ones((2, 2))])
def test_word_weights_must_name_a_sentence(model, weights):
    with pytest.raises(han.HanError, match="word_weights"):
        model.explain(REVIEW, word_weights=weights)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e308])
def test_weights_of_any_size_are_scaled_to_sum_to_one(model, scale):
    result = model.explain(REVIEW, sentence_weights=np.array([1, 1, 0]) * scale)
    assert [sentence.weight for sentence in result.sentences] == approx([0.5, 0.5, 0])


def test_edited_attention_says_so_wherever_it_goes(model):
    result = model.explain(REVIEW, sentence_weights=[1, 1, 0])
    assert han.Explanation.from_dict(json.loads(json.dumps(result.to_dict()))).edited
    assert "edited" in result.to_svg().lower()
    assert model.explain(REVIEW, word_weights={}) == model.explain(REVIEW)


@pytest.mark.parametrize("change", [{"without": [(0, 8)]}, {"sentence_weights": [1, 0, 0]}])
def test_a_changed_reading_remembers_the_verdict_before(model, change):
    whole, changed = model.explain(REVIEW), model.explain(REVIEW, **change)
    assert whole.before is None
    assert changed.before == approx(whole.probabilities)
    assert changed.probabilities != approx(whole.probabilities)
