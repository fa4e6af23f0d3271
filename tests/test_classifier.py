import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import han
from tests.cases import REVIEW, reviews


def test_the_public_contract(model):
    result = model.explain("Good 👍 soup. Zzyzx!")
    assert model.labels == ("1", "2", "3", "4", "5") == tuple(result.probabilities)
    assert sum(result.probabilities.values()) == approx(1)
    assert model.predict([result.text]) == [result.label]
    assert [(each.start, each.end) for each in result.sentences] == [(0, 12), (13, 19)]
    words = [word for word, _ in result.words()]
    assert [word.text for word in words] == [result.text[w.start : w.end] for w in words]
    assert [word.known for word in words] == [True, False, True, True, False, True]
    assert pickle.loads(pickle.dumps(result)) == result
    assert model.explain_many([]) == model.predict(iter([])) == []


def test_importing_han_or_asking_for_help_loads_nothing_heavy():
    code = (
        "import sys, han, han.cli; han.cli._parser().format_help();"
        "print([m for m in ('torch', 'streamlit', 'nltk', 'pandas') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_checkpoint_loads_once_until_its_file_changes(make_checkpoint):
    first = han.load(make_checkpoint("changing", 1))
    assert han.load(first.path) is first
    assert han.load(make_checkpoint("changing", 2)).hash != first.hash


def test_threads_get_their_own_results(model):
    texts = [f"{REVIEW} {'good ' * n}" for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(model.explain, texts)) == list(map(model.explain, texts))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda model: model.explain_many("one text"), "list of texts"),
        (lambda model: model.predict(["fine", " "]), "Text 1 .* empty"),
        (lambda model: model.explain("good", without=[(0, 9)]), "not inside"),
        (lambda model: model.explain("good", without=(0, 4)), "spans"),
        (lambda model: model.effects("good", label="6"), 'no label "6"'),
        (lambda model: model.effects("good soup. " * 1700), "5,000 words"),
        (lambda model: model.effects("good " * 3000), "square"),
        (lambda model: model.explain("good").with_effects(model.effects("not good")), "another"),
    ],
)
def test_refusals_name_their_cause(model, call, cause):
    with pytest.raises(han.HanError, match=cause):
        call(model)


def test_striking_out_leaves_words_out_without_splitting_again(model):
    struck = model.explain(
        "Not good. Bad soup. Lovely staff!", without=[(0, 3), (10, 19), (21, 24)]
    )
    assert struck.probabilities == approx(model.explain("good. Lovely staff!").probabilities)
    assert [len(each.words) for each in struck.sentences] == [2, 3]
    assert len(model.explain("Good. Bad.", without=[(4, 5)]).sentences) == 2


def test_an_empty_document_is_uniform(model):
    result = model.explain("Good soup.", without=[(0, 10)])
    assert (result.sentences, list(result.probabilities.values())) == ((), [0.2] * 5)
    assert model.effects("Good soup.", without=[(0, 10)]).words == ()


@given(reviews(), st.sampled_from([None, "1"]), st.sampled_from([[], [(0, 5)]]))
def test_effects_equal_one_explain_for_each_word_and_sentence(model, text, label, without):
    result, effects = (
        model.explain(text, without=without),
        model.effects(text, label, without=without),
    )
    label = label or result.label

    def fall(part):
        after = model.explain(text, without=[*without, (part.start, part.end)])
        return result.probabilities[label] - after.probabilities[label]

    assert effects.label == label
    assert effects.sentences == approx([fall(each) for each in result.sentences], abs=1e-5)
    for row, sentence in zip(effects.words, result.sentences, strict=True):
        assert row == approx([fall(word) for word in sentence.words], abs=1e-5)


def test_effects_take_three_thousand_words_and_report_progress(model):
    text, shares = "The soup was good, but the staff was not lovely. " * 300, []
    effects = model.effects(text, progress=shares.append)
    without_last = model.explain(text, without=[(len(text) - 8, len(text) - 2)])
    fall = (
        model.explain(text).probabilities[effects.label] - without_last.probabilities[effects.label]
    )
    assert effects.words[-1][-2] == approx(fall, abs=1e-6)
    assert len(shares) > 5
    assert shares == sorted(shares)
    assert shares[-1] == 1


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
