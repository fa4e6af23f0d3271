import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import han
from tests.cases import REVIEW, reviews


@given(reviews(), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 20)), max_size=3))
def test_json_round_trip_keeps_everything(model, text, spans):
    without = [(min(at, len(text)), min(at + size, len(text))) for at, size in spans]
    result = model.explain(text, without=without).with_effects(model.effects(text, without=without))
    again = han.Explanation.from_dict(json.loads(json.dumps(result.to_dict(), sort_keys=True)))
    assert (again, again.layout, again.to_html()) == (result, result.layout, result.to_html())


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format_version": 99}, "newer"), ({"text": "x"}, "spans"), ({"checkpoint": {}}, "lacks")],
)
def test_a_damaged_dict_is_refused(model, change, cause):
    with pytest.raises(han.HanError, match=cause):
        han.Explanation.from_dict(model.explain(REVIEW).to_dict() | change)
