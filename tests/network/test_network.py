import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import han
from benchmarks.stock import StockHAN, largest_difference
from han.models import checkpoint
from han.network.documents import Documents
from han.network.dropout import Dropout
from han.network.network import Level, Network
from han.network.ragged import Ragged
from han.network.sizes import Sizes
from tests.cases import reviews

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def stock(model):
    return StockHAN(checkpoint.read(model.path))


@given(texts=st.lists(reviews(), min_size=1, max_size=5))
def test_stock_pytorch_gives_the_same_probabilities_and_weights(model, stock, texts):
    assert largest_difference(stock, model.explain_many(texts)) < 1e-5


def test_stock_pytorch_agrees_on_an_endless_sentence(model, stock):
    assert largest_difference(stock, [model.explain("the good soup, not bad " * 300)]) < 1e-5


@pytest.mark.parametrize("pooling", ["attention", "mean", "max"])
def test_pooling_runs_over_h_and_not_u(pooling):
    level, lengths, rows = Level(3, 2, 4, pooling), np.array([3, 2]), torch.arange(5)
    states, _, _, weights, vectors = level(torch.randn(5, 3), rows, Ragged(lengths, CPU), None)
    h = states[:3]
    expected = {"attention": weights[:3] @ h, "mean": h.mean(0), "max": h.amax(0)}
    torch.testing.assert_close(vectors[0], expected[pooling])


def test_padding_gets_no_attention(model):
    short, _ = model.explain_many(["Good. Not bad.", "the soup " * 40 + ". Fine. " * 9])
    assert sum(sentence.weight for sentence in short.sentences) == approx(1)
    assert [sum(word.weight for word in each.words) for each in short.sentences] == approx([1, 1])


@given(reviews(), st.lists(reviews(), max_size=4))
def test_result_does_not_depend_on_batch_mates_or_earlier_calls(model, review, others):
    alone = model.explain(review)
    assert model.explain_many([*others, review])[-1].probabilities == approx(
        alone.probabilities, abs=1e-5
    )
    assert model.explain(review) == alone


def test_large_scores_are_neither_flattened_nor_nan(make_checkpoint):
    def sharpen(tensors):
        tensors["word.context"] *= 1e5

    (sentence,) = (
        han.load(make_checkpoint("sharp", change=sharpen)).explain("good soup not bad").sentences
    )
    assert sorted(word.weight for word in sentence.words) == approx([0, 0, 0, 1])


def test_a_batch_of_one_word(model):
    (sentence,) = model.explain("good").sentences
    assert (sentence.weight, sentence.words[0].weight) == (1, 1)


def test_the_end_of_a_long_text_is_read(model):
    start = "the soup " * 3000
    good, bad = model.explain(start + "good"), model.explain(start + "bad")
    assert len(good.sentences[0].words) == 6001
    assert sum(word.weight for word in good.sentences[0].words) == approx(1, abs=1e-6)
    assert good.probabilities != bad.probabilities


def test_training_drops_values_before_both_levels_and_the_output():
    torch.manual_seed(0)
    network, zeros = Network(Sizes(50, 200, 100, 100, 4, 2), dropout=0.25), []
    torch.nn.init.normal_(network.embedding.weight)
    for layer in (network.word, network.sentence, network.output):
        layer.register_forward_pre_hook(
            lambda _, x: zeros.append((x[0] == 0).float().mean().item())
        )
    documents = Documents(np.arange(40), np.full(20, 2), np.full(10, 2))
    network(documents)
    network.eval()(documents)
    assert zeros == approx([0.25] * 3 + [0] * 3, abs=0.03)


def test_dropout_keeps_the_mean():
    torch.manual_seed(0)
    assert Dropout(0.4)(torch.ones(100_001)).mean().item() == approx(1, abs=0.01)
