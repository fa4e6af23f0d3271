import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import han
from han.explain import storage
from tests.cases import FORMATS, REVIEW, reviews

STORED = sorted(
    path.name for kind in ("explanation", "comparison") for path in FORMATS.glob(f"{kind}-*.json")
)


@given(reviews(), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 20)), max_size=3))
def test_json_round_trip_keeps_everything(model, text, spans):
    without = [(min(at, len(text)), min(at + size, len(text))) for at, size in spans]
    result = model.explain(text, without=without).with_effects(model.effects(text, without=without))
    again = han.Explanation.from_dict(json.loads(json.dumps(result.to_dict(), sort_keys=True)))
    assert (again != result, again.replace(text=text + " ") != result) == (False, True)
    assert (again, again.layout, again.to_html()) == (result, result.layout, result.to_html())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "newer"),
        ({"text": "x"}, "spans"),
        ({"skipped": [{"start": 0, "end": 10**12, "reason": "page"}]}, "spans"),
        ({"breakdown": {"baseline": 3, "total": 5, "phrases": []}}, "another text"),
        ({"checkpoint": {}}, "missing required field `name`"),
        ({"probabilities": dict.fromkeys("12345", float("nan"))}, "probabilities"),
    ],
)
def test_a_damaged_dict_is_refused(model, change, cause):
    with pytest.raises(han.HanError, match=cause):
        han.Explanation.from_dict(model.explain(REVIEW).to_dict() | change)


@pytest.mark.parametrize("name", STORED)
def test_a_file_of_each_version_opens_whole(name):
    def within(stored, again):
        if isinstance(stored, dict):
            return all(
                within(value, again[key])
                for key, value in stored.items()
                if key != "format_version"
            )
        if isinstance(stored, list):
            return all(within(*pair) for pair in zip(stored, again, strict=True))
        return again == (pytest.approx(stored) if isinstance(stored, float) else stored)

    content = (FORMATS / name).read_bytes()
    view, stored = han.from_json(content), json.loads(content)
    if name == "comparison-v2.json":  # it claims an agreement, yet one side cannot read the text
        stored["agreements"] = [{"rank_correlation": None}]
    assert within(
        stored, json.loads(view.to_json()) if isinstance(stored, list) else view.to_dict()
    )


def test_every_version_has_its_files():
    versions = range(1, storage.VERSION + 1)
    for kind, version in product(("explanation", "comparison"), versions):
        stored = json.loads((FORMATS / f"{kind}-v{version}.json").read_bytes())
        assert stored["format_version"] == version


def test_weights_from_elsewhere_have_no_ids_and_no_hash():
    data = han.Explanation.from_weights(["so", "bad"], [1, 2], None, {"bad": 1}).to_dict()
    assert (data["format_version"], data["checkpoint"]["hash"]) == (storage.VERSION, None)
    assert [(w["id"], w["known"]) for w in data["sentences"][0]["words"]] == [(None, True)] * 2


def test_no_two_results_share_their_label_names(model):
    first, second = model.explain_many(["good", "bad"])
    first.label_names["1"] = first.to_dict()["label_names"]["2"] = "mine"
    assert (second.label_names["1"], model.label_names["1"]) == ("1 star", "1 star")
    assert first.label_names["2"] == "2 stars"
