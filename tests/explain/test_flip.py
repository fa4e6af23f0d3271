import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import han
from tests.cases import reviews


@settings(max_examples=15)
@given(reviews(), st.sampled_from([[], [(0, 5)]]))
def test_a_flip_changes_the_verdict_and_needs_each_of_its_words(model, text, without):
    before, flip = model.explain(text, without=without), model.flip(text, without=iter(without))
    singles = [[*without, (word.start, word.end)] for word, _ in before.words()]
    easy = len(singles) > 1 and any(
        model.explain(text, without=spans).label != before.label for spans in singles
    )
    assert easy == (flip is not None and len(flip.spans) == 1)
    if flip:
        after = model.explain(text, without=flip.without)
        assert before.label != after.label == flip.label
        assert (after.has_verdict, flip.probability) == (
            before.readable,
            after.probabilities[flip.label],
        )
        assert flip.without == (*without, *flip.spans)
        for span in flip.spans:
            assert model.explain(text, without=set(flip.without) - {span}).label == before.label


def test_repeated_evidence_is_all_removed():
    text = "The music is dull. A wonderful film. The acting is superb. The ending is brilliant."
    flip = han.load("imdb").flip(text)
    assert flip.label == "negative"
    assert 1 < len(flip.spans) < 6
    assert {"wonderful", "superb"} <= {text[start:end] for start, end in flip.spans}


@pytest.mark.parametrize(("text", "without"), [("good", []), ("good soup", [(0, 9)])])
def test_removing_every_word_is_no_flip(model, text, without):
    assert model.flip(text, without=without) is None


def test_a_verdict_that_nothing_changes_has_no_flip(make_checkpoint):
    def stubborn(tensors):
        tensors["output.bias"][2] = 100

    assert han.load(make_checkpoint("stubborn", change=stubborn)).flip("good soup. " * 30) is None


@pytest.mark.parametrize("change", [-1, 1])
def test_the_shorter_of_the_two_tries_is_kept(monkeypatch, change):
    def again(_search, removed, _values):
        first.append(len(removed))
        return np.arange(len(removed) + change)

    monkeypatch.setattr("han.explain.flip.Search.try_again", again)
    first, text = [], "A wonderful film. The acting is superb. " * 3 + "The music is dull."
    assert len(han.load("imdb").flip(text).spans) == first[0] + min(change, 0)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Wonderful food and lovely people, but the room was dirty. We love it.", "12"),
        ("Rude staff, and the fries were cold. Never again. The beer was great.", "45"),
    ],
)
def test_a_flip_of_the_rating_takes_the_review_to_the_other_side(text, labels):
    yelp = han.load("yelp")
    flip = yelp.flip(text, target="rating")
    before, after = yelp.explain(text), yelp.explain(text, without=flip.without)
    assert (before.rating - 3) * (after.rating - 3) < 0
    assert flip.label in labels
