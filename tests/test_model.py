from unittest.mock import patch

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import han
from benchmarks.stock import StockHAN, largest_difference
from han import checkpoint
from han.model import reader
from han.model.documents import bounded_runs
from han.model.gru import RaggedGRU
from han.model.network import Level
from han.model.ragged import Ragged
from tests.cases import REVIEW, reviews

CPU = torch.device("cpu")


@pytest.fixture(scope="module")
def stock(model):
    return StockHAN(checkpoint.read(model.path))


@pytest.mark.parametrize("narrow", [0, 1000], ids=["torch", "numpy"])
@given(texts=st.lists(reviews(), min_size=1, max_size=5))
def test_stock_pytorch_gives_the_same_probabilities_and_weights(model, stock, narrow, texts):
    with patch.object(reader, "_NARROW", narrow):
        assert largest_difference(stock, model.explain_many(texts)) < 1e-5


def test_stock_pytorch_agrees_on_an_endless_sentence(model, stock):
    assert largest_difference(stock, [model.explain("the good soup, not bad " * 300)]) < 1e-5


def test_small_batches_chunks_and_rare_words_change_nothing(model, stock, monkeypatch):
    for name, value in {"BATCH_ITEMS": 8, "CHUNK_WORDS": 40, "_TABLE_ROWS": 10}.items():
        monkeypatch.setattr(reader, name, value)
    texts = [REVIEW * times for times in (1, 4, 2)] + ["the", "Good. " * 20]
    assert largest_difference(stock, han.Classifier("again", model.path).explain_many(texts)) < 1e-5


@given(st.lists(st.integers(1, 6), min_size=1, max_size=5))
def test_gru_states_and_gradients_match_nn_gru_run_on_each_sequence_alone(lengths):
    """So padding neither starts the backward direction nor leaks between sequences."""
    torch.manual_seed(0)
    ours, theirs = RaggedGRU(3, 4).double(), torch.nn.GRU(3, 4, bidirectional=True).double()
    theirs.load_state_dict(ours.state_dict())
    inputs = torch.randn(4, 3, dtype=torch.float64, requires_grad=True)
    rows, slope = torch.randint(4, (sum(lengths),)), torch.randn(sum(lengths), 8).double()
    fast = ours(ours.gates(inputs), rows, Ragged(np.array(lengths), CPU))
    slow = torch.cat([theirs(part)[0] for part in inputs[rows].split(lengths)])
    torch.testing.assert_close(fast, slow)
    torch.testing.assert_close(
        torch.autograd.grad(fast, [inputs, *ours.parameters()], slope),
        torch.autograd.grad(slow, [inputs, *theirs.parameters()], slope),
    )


@pytest.mark.parametrize("pooling", ["attention", "mean", "max"])
def test_pooling_runs_over_h_and_not_u(pooling):
    level, lengths, rows = Level(3, 2, 4, pooling), np.array([3, 2]), torch.arange(5)
    gates = level.gru.gates(torch.randn(5, 3))
    h = level.gru(gates, rows, Ragged(lengths, CPU))[:3]
    vectors, weights = level(gates, rows, lengths)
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


@pytest.mark.parametrize("narrow", [0, 1000], ids=["torch", "numpy"])
def test_large_scores_are_neither_flattened_nor_nan(make_checkpoint, monkeypatch, narrow):
    monkeypatch.setattr(reader, "_NARROW", narrow)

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


def test_runs_are_bounded_and_a_larger_item_goes_alone():
    assert list(bounded_runs([2, 3, 9, 1, 1], 5)) == [slice(0, 2), slice(2, 3), slice(3, 5)]
