import numpy as np
import pytest
import torch
from pytest import approx

import han
from tests.cases import REVIEW
from tests.explain.manual import example
from tests.render.figures import svg_text

WORDS = [["did", "n't", "work"], ["fine", "box"]]
GIVEN = {
    "words": WORDS,
    "word_weights": [[0.1, 0.6, 0.3], [0.5, 0.5]],
    "sentence_weights": [0.8, 0.2],
    "probabilities": {"bad": 0.9, "good": 0.1},
}
PADDED = [[0.1, 0.6, 0.3, 0], [0.5, 0.5, 0, 0], [0.25] * 4]


def made(**changes):
    return han.Explanation.from_weights(**GIVEN | changes)


@pytest.mark.parametrize(
    "kind", [list, np.array, lambda rows: torch.tensor(rows, requires_grad=True)]
)
def test_padded_lists_arrays_and_tensors_give_the_same(kind):
    result = made(word_weights=kind(PADDED), sentence_weights=kind([0.8, 0.2, 0]))
    assert [[word.text for word in each.words] for each in result.sentences] == WORDS
    assert [word.weight for word, _ in result.words()] == approx([0.1, 0.6, 0.3, 0.5, 0.5])
    assert [each.weight for each in result.sentences] == approx([0.8, 0.2])
    assert (result.label, result.readable) == ("bad", True)


def test_any_tokens_are_kept_exactly_through_json():
    tokens = ["##ing", "New York", "\n", " ", "<b>", "▁the", "好", "e\u0301"]
    result = made(words=[tokens], word_weights=[[1] * 8], sentence_weights=[1])
    assert [word.text for word, _ in han.from_json(result.to_json()).words()] == tokens
    assert "##ing New York ↵ ␣ <b>" in svg_text(result.to_svg())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"word_weights": [[0.1, 0.9], [0.5, 0.5]]}, "Sentence 0 .* 3 words but 2 weights"),
        ({"word_weights": [[0.1, 0.6, 0.3], [0.4, 0.4, 0.2]]}, "Sentence 1 .* padding has weight"),
        ({"word_weights": [[0.1, 0.6, 0.3]]}, "Sentence 1 .* word_weights ends"),
        ({"word_weights": [[0.1, 0.6, 0.3], [-1, 2]]}, "Sentence 1 .* negative"),
        ({"word_weights": [[0.1, np.nan, 0.3], [1, 1]]}, "Sentence 0 .* NaN"),
        ({"sentence_weights": [1]}, "Sentence 1 .* sentence_weights ends"),
        ({"sentence_weights": [0.5, 0.3, 0.2]}, "Sentence 2 .* weight but no words"),
        ({"words": ["did work", "fine box"]}, "Sentence 0 .* must be a list"),
        ({"words": [[4, 8, 15], [16, 23]]}, "must be strings"),
        ({"probabilities": {"bad": 2.3, "good": -1}}, "logits"),
        ({"probabilities": {"bad": 0.3, "good": 0.1}, "multi_label": False}, "sum to 1"),
    ],
)
def test_a_mismatch_is_refused_by_name(changes, cause):
    with pytest.raises(han.HanError, match=cause):
        made(**changes)


def test_it_compares_with_a_checkpoint_that_read_the_same_words(model):
    ours = model.explain(REVIEW)
    words = [[word.text for word in each.words] for each in ours.sentences]
    weights = [[word.weight for word in each.words] for each in ours.sentences]
    theirs = made(
        words=words, word_weights=weights, sentence_weights=[s.weight for s in ours.sentences]
    )
    comparison = han.compare([theirs, ours])
    assert (comparison.text, comparison.agreements[0].rank_correlation) == (REVIEW, approx(1))
    with pytest.raises(han.HanError, match="different texts"):
        han.compare([made(), ours])


def test_the_manuals_ten_lines_draw_a_stock_han():
    code = example("Your own model's attention")
    assert len([line for line in code.splitlines() if line]) <= 10
    exec(code, names := {})
    assert "did n't work" in svg_text(names["result"].to_svg())
    assert [each.weight for each in names["result"].sentences] == approx(names["p_s"].tolist())
