import re
import sys
import threading

import numpy as np
import pytest
from pytest import approx

import han
from benchmarks.texts import review
from han.explain.loading import resolve
from han.models import listing
from tests.cases import TINY

WEIGHTS = {"great": 0.02, "friendly": 0.01, "pricey": -0.015, "back": 0.005, "the": -0.001}
TACOS = "Great tacos and friendly staff. A bit pricey but I'd come back."
SIDES = ["negative", "positive"]


def weight(text):
    return sum(WEIGHTS.get(word, 0) for word in re.findall(r"\w+", text.lower()))


def additive(texts):
    return [[0.5 - weight(text), 0.5 + weight(text)] for text in texts]


def recorded(**settings):
    batches = []
    model = han.wrap(lambda texts: batches.append(texts) or additive(texts), SIDES, **settings)
    return model, batches


@pytest.mark.parametrize("text", [TACOS, f"{TACOS} {review(2, 200)}"], ids=["exact", "sampled"])
def test_each_phrase_of_an_additive_model_gets_exactly_its_words_weights(text):
    found = han.wrap(additive, SIDES).breakdown(text)
    assert [each.value for each in found.phrases] == approx(
        [weight(each.text) for each in found.phrases], abs=1e-9
    )


@pytest.mark.parametrize("method", ["leave-one-out", "shapley"])
def test_each_word_of_an_additive_model_gets_its_weight(method):
    model = han.wrap(additive, SIDES)
    found = model.effects(TACOS, target="rating", method=method)
    assert sum(found.words, ()) == approx([*map(weight, model.explain(TACOS).word_texts)])


@pytest.mark.parametrize("text", [TACOS, review(4, 120)], ids=["exact", "sampled"])
def test_a_checkpoint_wrapped_as_a_function_has_its_own_breakdown(text):
    yelp = han.load("yelp")
    ours, theirs = (
        each.breakdown(text) for each in (yelp, han.wrap(yelp.predict_proba, yelp.labels))
    )
    assert [each.text for each in theirs.phrases] == [each.text for each in ours.phrases]
    assert [each.value for each in theirs.phrases] == approx(
        [each.value for each in ours.phrases], abs=0.02
    )


def test_a_function_is_given_the_text_as_it_came_less_what_is_struck_or_skipped():
    model, batches = recorded()
    text = " Great tacos,really. Pricey!\n"
    model.explain(text, without=[(12, 13)])
    model.explain(text, without=[(7, 20)])
    result = model.explain("<p>Great <b>tacos</b></p>")
    model.explain(result.text, verbatim=True)
    assert [each.rstrip(" \n") for (each,) in batches] == [
        " Great tacos,really. Pricey!",
        " Great tacos really. Pricey!",
        " Great\n\nPricey!",
        "Great tacos",
        result.text,
    ]
    assert {each.reason for each in result.skipped} == {"markup"}


def test_variants_come_in_batches_and_none_is_asked_twice():
    model, batches = recorded(batch_size=5)
    for _ in range(2):
        model.explain(TACOS), model.breakdown(TACOS), model.flip(TACOS, target="rating")
        model.effects(TACOS, method="shapley"), model.predict([TACOS, "Fine.", "Fine."])
    asked = sum(batches, [])  # noqa: RUF017
    assert len(asked) == len(set(asked)) > 100
    assert max(map(len, batches)) == 5
    assert all(map(str.strip, asked))


@pytest.mark.parametrize("ask", ["breakdown", "shapley", "flip"])
def test_a_question_keeps_within_the_budget(ask):
    (model, batches), text = recorded(budget=300), f"{review(1, 100)} {'Great! ' * 8}"
    model.effects(text, method=ask) if ask == "shapley" else getattr(model, ask)(text)
    assert 50 < sum(map(len, batches)) <= 300
    with pytest.raises(han.TooMuchWorkError, match="budget is 300"):
        model.check_limit(review(1, 900), ask)


def test_progress_stops_the_work_between_batches():
    model, batches = recorded(batch_size=4)
    with pytest.raises(ZeroDivisionError):
        model.breakdown(TACOS, progress=lambda _: 1 / 0)
    assert len(batches) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda texts: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda texts: sys.exit(3), "raised SystemExit"),
        (lambda texts: [[np.nan, 1]], "NaN"),
        (lambda texts: [[-2.0, 3.0]], "logits"),
        (lambda texts: [[0.2, 0.3]], "sum to 1"),
        (lambda texts: [0.9], r"shape \(1,\), not \(1, 2\)"),
        (lambda texts: [{"label": "positive"}], "no table of numbers"),
        (lambda texts: None, r"shape \(\)"),
    ],
)
def test_a_fault_names_the_model_and_the_cause(answer, cause):
    with pytest.raises(han.ModelError, match=f"^svm .*{cause}"):
        han.wrap(answer, SIDES, "svm").explain(TACOS)


def test_a_function_that_hangs_is_given_up_on_and_asked_again_later():
    freed = threading.Event()
    model = han.wrap(lambda texts: freed.wait() and additive(texts), SIDES, "svm", timeout=0.3)
    with pytest.raises(han.ModelError, match=r"svm gave no answer in 0\.3 seconds"):
        model.explain(TACOS)
    freed.set()
    assert model.predict([TACOS]) == ["positive"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: han.wrap(object(), SIDES), "predict_proba"),
        (lambda: han.wrap(additive, ["a", "A"]), "different labels"),
        (lambda: han.wrap(additive, "ab"), "different labels"),
        (lambda: han.wrap(additive, SIDES, batch_size=0), "batch_size"),
        (lambda: han.wrap(additive, SIDES, timeout=0), "timeout"),
        (lambda: han.wrap(additive, SIDES, order=["positive"]), "each label once"),
        (lambda: han.wrap(additive, SIDES).effects(TACOS, method="gradients"), "has no method"),
        (lambda: han.wrap(additive, SIDES).trace(TACOS), "is not one"),
        (lambda: han.load("py:os:getcwd"), "only a command line"),
        (lambda: resolve("py:os:getcwd"), "not a classifier"),
        (lambda: resolve("py:no_such_module:model"), "No module named"),
        (lambda: resolve("py:os"), "py:my_module:model"),
    ],
)
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(han.HanError, match=cause):
        call()


@pytest.mark.parametrize(
    ("labels", "columns", "values"),
    [
        (["POSITIVE", "NEGATIVE"], [0, 0], [1, 0]),
        (["2 stars", "1 star", "3 stars"], [0, 0, 0], [2, 1, 3]),
        (np.arange(1, 6), [0] * 5, [1, 2, 3, 4, 5]),
        (["very negative", "negative", "positive", "very positive"], [0] * 4, [0, 0.25, 0.75, 1]),
        (["LABEL_0", "LABEL_1"], [1, -1], [1, 0]),
        (["LABEL_0", "LABEL_1", "LABEL_2"], [-1, 0, 1], [0, 0.5, 1]),
        (["LABEL_0", "LABEL_1", "LABEL_2"], [1, -1, 0], [1, 0, 0.5]),
        (["LABEL_0", "LABEL_1"], [0, 0], None),
        (["spam", "ham"], [0, 0], None),
    ],
)
def test_labels_find_their_order_or_it_is_asked_for(labels, columns, values):
    def predict(texts):
        good = han.load("imdb").predict_proba(texts)[:, 1:] - 0.5
        powers = np.exp(10 * good * columns)
        return powers / powers.sum(axis=1, keepdims=True)

    model = han.wrap(predict, labels)
    assert (model.rating and model.rating.values.tolist()) == values
    assert bool(model.order_advice) == (values is None and "LABEL_0" in labels)


def test_a_given_order_decides_the_rating():
    found = han.wrap(additive, [0, 1], order=[1, 0]).breakdown("Great!")
    assert (found.label, found.total) == (None, approx(0.48))


def test_a_command_line_lists_its_own_code_and_only_what_it_names(tmp_path, monkeypatch):
    (tmp_path / "my_models.py").write_text(
        "import han\n"
        "class Even:\n"
        "    classes_ = [0, 1]\n"
        "    def predict_proba(self, texts): return [[0.25, 0.75]] * len(texts)\n"
        "yelp = Even()\n"
        "model = han.wrap(yelp.predict_proba, ['a', 'b'], 'svm')\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    assert resolve("py:my_models:model").predict(["Fine."]) == ["b"]
    given = ["py:my_models:model", "py:my_models:yelp#order=1,0", str(TINY), "imdb"]
    names = ["svm", "yelp-2", "checkpoint-v1", "imdb"]
    assert listing.include(given) == names
    assert {"yelp", *names} < set(listing.available())
    assert listing.include(given, only=True) == list(listing.available()) == names
    assert (han.load().name, han.load("yelp-2").explain("Fine.").rating) == ("svm", 0.25)


def test_shapley_asks_less_of_a_text_of_many_sentences_and_still_finds_each_weight():
    (model, batches), text = recorded(budget=10**5), review(5, 480)
    words = model.explain(text).word_texts
    found = model.effects(text, target="rating", method="shapley", samples=8)
    assert sum(found.words, ()) == approx([*map(weight, words)], abs=1e-9)
    assert sum(map(len, batches)) < 0.8 * 8 * len(words)


def test_a_split_remembers_that_it_was_made_verbatim():
    (model, batches), text = recorded(), "Dana K.\n3 May 2024\nCold soup.\nShare"
    model.explain_splits(*next(model.chunks([text], verbatim=True)))
    assert batches[0] == [text]


def test_a_function_is_drawn_with_no_sentence_weights():
    model = han.wrap(lambda texts: [[0.2, 0.8]] * len(texts), ["negative", "positive"])
    assert "0.50" not in model.explain("One. Two.").to_terminal()
