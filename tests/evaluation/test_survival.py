from itertools import permutations, product

import pytest
from pytest import approx

import han
from han.evaluation.survival import survival
from han.network import reader

WORDS = ["good", "bad", "soup", "not", "lovely"]
TEXTS = [f"{a} {b}\n\n{c}" for a, b, c in permutations(WORDS, 3)]


def fickle(tensors):
    """Sharp attention on states that know little of their neighbours, and no favoured label."""
    for name in tensors:
        if "bias" in name or "weight_hh" in name:
            tensors[name] *= 0
        elif "context" in name:
            tensors[name] *= 20


def test_the_shares_are_those_of_editing_each_review_alone(make_checkpoint, monkeypatch):
    model, uniform, shuffled = han.load(make_checkpoint("fickle", change=fickle)), 0, 0
    for text in TEXTS:
        own = model.explain(text)

        def holds(p_s, p_w, text=text, own=own):
            return (
                model.explain(text, sentence_weights=p_s, word_weights={0: p_w}).label == own.label
            )

        uniform += holds([1, 1], [1, 1]) / len(TEXTS)
        orders = product(permutations(own.sentence_weights), permutations(own.word_weights[:2]))
        shuffled += sum(holds(*order) for order in orders) / 4 / len(TEXTS)
    assert max(uniform, shuffled) < 0.9  # or doing nothing would pass
    monkeypatch.setattr(reader, "BATCH_WORDS", 500)
    found = survival(model, TEXTS * 20)
    assert found == {
        "count": 1200,
        "uniform": approx(uniform),
        "shuffled": approx(shuffled, abs=0.015),
    }


def test_no_reviews_and_no_attention_are_refused(model, make_checkpoint):
    with pytest.raises(han.HanError, match="no reviews"):
        survival(model, [])
    with pytest.raises(han.HanError, match="no attention"):
        survival(han.load(make_checkpoint("mean", pooling="mean")), TEXTS)
