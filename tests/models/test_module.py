"""The module for other tools, and han's gradients against Captum's."""

import numpy as np
import pytest
from pytest import approx

import han
from benchmarks.methods import Reference, neutral_vector
from benchmarks.stock import StockHAN
from han.models import checkpoint
from tests.cases import REVIEW
from tests.explain.manual import example


@pytest.mark.parametrize("without", [[], [(4, 8), (23, 44)]])
def test_gradients_equal_captums_on_stock_layers(model, without):
    stock = StockHAN(checkpoint.read(model.path))
    reference = Reference(stock, model.explain(REVIEW, without=without))
    theirs = reference.gradients(200, neutral_vector(model, REVIEW, without))[0].numpy()
    ours = model.effects(REVIEW, method="gradients", samples=200, without=without)
    assert np.concatenate(ours.words) == approx(theirs, abs=1e-5)
    assert abs(theirs).max() > 0.02


def test_the_benchmarks_captum_shares_out_the_same_total(model):
    reference = Reference(StockHAN(checkpoint.read(model.path)), model.explain(REVIEW))
    ours = model.effects(REVIEW, method="shapley", samples=2)
    assert float(reference.shapley(2, strike=True).sum()) == approx(sum(ours.sentences), abs=1e-5)


@pytest.mark.parametrize("pooling", ["attention", "max"])
def test_the_module_gives_the_verdicts_of_padded_and_struck_texts(make_checkpoint, pooling):
    model = han.load(make_checkpoint(f"module-{pooling}", pooling=pooling))
    texts, without = ["good", "bad soup", REVIEW, "not"], [[], [], [(4, 8), (23, 44)], [(0, 3)]]
    ids, sentences = model.token_ids(*texts)
    assert sentences[1].tolist() == [0, 0, *[-1] * 13]
    sentences[2, 1] = sentences[2, 6:11] = sentences[3] = -1
    for row, text, spans in zip(model.torch_module()(ids, sentences), texts, without, strict=True):
        expected = model.explain(text, without=spans).probabilities
        assert row.tolist() == approx(list(expected.values()), abs=1e-5)


def test_training_the_module_leaves_the_checkpoint_alone(model):
    before, module, inputs = model.explain(REVIEW), model.torch_module(), model.token_ids(REVIEW)
    module(*inputs)[0, 0].log().neg().backward()
    assert all(each.grad.any() for each in module.parameters())
    for each in module.parameters():
        each.data -= 0.001 * each.grad
    assert module(*inputs)[0, 0] > before.probabilities["1"] + 1e-5
    assert model.explain(REVIEW) == before


def test_the_manuals_ten_lines_run_captum():
    code = example("Other tools on a checkpoint", "api")
    assert len(code.splitlines()) <= 10
    exec(code, names := {})
    words, values = zip(*names["scores"], strict=True)
    module, ids, sentences = names["module"], names["ids"], names["sentences"]
    change = (module(ids, sentences) - module(0 * ids, sentences))[0, names["target"]].item()
    assert words == ("Cold", "fries", ".", "Lovely", "staff", "!")
    assert sum(values) == approx(change, abs=1e-3)


def test_the_manuals_examples_run_in_turn():
    names = {}
    for heading in (
        "A verdict",
        "Why these stars?",
        "Word by word",
        "Your own model",
        "Inside a checkpoint",
    ):
        exec(example(heading, "api"), names)
    assert len(names["methods"].agreements) == 3
    assert names["both"].differences[0].text in ("Cold fries.", "Lovely staff!")
