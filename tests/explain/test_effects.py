from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tests.cases import reviews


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


def test_effects_take_a_long_text_and_report_progress(model):
    text, shares = "The soup was good, but the staff was not lovely. " * 60, []
    effects = model.effects(text, progress=shares.append)
    without_last = model.explain(text, without=[(len(text) - 8, len(text) - 2)])
    fall = (
        model.explain(text).probabilities[effects.label] - without_last.probabilities[effects.label]
    )
    assert effects.words[-1][-2] == approx(fall, abs=1e-6)
    assert len(shares) > 3
    assert shares == sorted(shares)
    assert shares[-1] == 1
