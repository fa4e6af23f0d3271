from itertools import combinations
from math import comb

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import han
from benchmarks.breakdown import signs
from benchmarks.texts import review
from tests.cases import reviews

TACOS = "Great tacos and friendly staff. A bit pricey but I'd come back."


def values(found):
    return np.array([phrase.value for phrase in found.phrases])


@pytest.mark.parametrize(
    "cut",
    [
        "Great tacos |and friendly staff. |A bit pricey |but I'd come back.",
        "The staff was not friendly and helpful at all.",
        "It is not fresh, hot, or very tasty.",
        "I would not, however, go there again.",
        "The soup wasn't hot |and the waiter was rude.",
        "The fries were anything but crisp and golden.",
        "The food and the service were both great.",
        "I had the mac and cheese.",
        "They were good, |with thin skins and a rich, gingery broth.",
        "Cons: none at all",
        "I liked it though, |and we will return.",
        "Good food, |bad service",
        "房间很干净，|但是服务不好 |早餐也很差",
    ],
)
def test_phrases_say_one_thing_each_and_keep_their_negations(model, cut):
    found = model.breakdown(cut.replace("|", ""))
    assert [phrase.text for phrase in found.phrases] == [each.strip() for each in cut.split("|")]


def test_values_are_shapleys_by_his_definition(model):
    found = model.breakdown(TACOS)
    spans = [(phrase.start, phrase.end) for phrase in found.phrases]

    def rating(present):
        return model.explain(TACOS, without=set(spans) - set(present)).rating

    expected = [
        sum(
            (rating([*others, span]) - rating(others)) / (4 * comb(3, size))
            for size in range(4)
            for others in combinations(set(spans) - {span}, size)
        )
        for span in spans
    ]
    assert values(found) == approx(expected, abs=1e-5)
    assert (found.baseline, found.samples, found.label) == (approx(3), None, None)


@settings(max_examples=20)
@given(reviews(), st.sampled_from([[], [(0, 5)]]), st.sampled_from([None, 1]))
def test_phrases_cover_every_word_that_was_read_and_add_up(model, text, without, samples):
    result = model.explain(text, without=without)
    found = model.breakdown(text, without=without, samples=samples)
    assert found.total == approx(result.rating, abs=1e-5)
    assert found.baseline + values(found).sum() == approx(found.total, abs=1e-9)
    for word, _ in result.words():
        assert sum(each.start <= word.start < each.end for each in found.phrases) == 1
    assert result.with_breakdown(found).breakdown == found


def test_a_sample_is_near_the_exact_values_and_repeats_with_its_seed():
    yelp, text = han.load("yelp"), review(1, 75)
    first, again, other = (yelp.breakdown(text, seed=seed, samples=400) for seed in (0, 0, 1))
    exact = yelp.breakdown(text, samples=2 ** len(first.phrases))
    assert (first.samples, exact.samples) == (400, None)
    assert first == again != other
    assert np.std(values(first) - values(exact)) < np.std(values(exact)) / 6


def test_praise_goes_up_and_a_complaint_down():
    assert np.sign(values(han.load("yelp").breakdown(TACOS))).tolist() == [1, 1, -1, 1]
    chinese = han.load("chinese").breakdown("房间很干净，但是服务太差了。")
    assert (chinese.baseline, np.sign(values(chinese)).tolist()) == (0.5, [1, -1])


def test_labels_with_no_order_break_down_the_verdicts_probability():
    topics, text = han.load("topics"), "The striker scored twice. The match ended late."
    result, found = topics.explain(text), topics.breakdown(text)
    assert (found.label, result.label_values) == (result.label, None)
    assert found.baseline == approx(1 / len(topics.labels))
    assert found.total == approx(result.probabilities[result.label], abs=1e-5)


def test_a_text_with_every_word_struck_is_its_baseline(model):
    found = model.breakdown("Good soup.", without=[(0, 10)])
    assert (found.phrases, found.baseline, found.total) == ((), approx(3), approx(3))


@pytest.mark.parametrize(
    ("text", "samples", "cause"),
    [("Good. " * 601, None, "600 phrases"), ("Good. " * 40, 10**9, "samples")],
    ids=["phrases", "samples"],
)
def test_too_much_work_is_refused(model, text, samples, cause):
    with pytest.raises(han.TooMuchWorkError, match=cause):
        model.check_limit(text, "breakdown", samples=samples)


def test_the_benchmark_counts_the_opinions_that_have_the_right_sign(tmp_path, capsys):
    opinions = [{"start": 0, "end": 5, "sign": 1}, {"start": 17, "end": 22, "sign": 1}]
    rows = [
        {"domain": domain, "text": "Great service , awful quality .", "opinions": opinions}
        for domain in ("restaurants", "laptops")
    ]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "opinions.parquet")
    signs(tmp_path / "opinions.parquet", shuffles=1)
    assert capsys.readouterr().out.count("50.0% of opinions") == 2
