import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx

import han
from benchmarks.stock import StockHAN
from han.models import checkpoint
from tests.cases import REVIEW, reviews


@pytest.fixture(scope="module")
def stock(model):
    return StockHAN(checkpoint.read(model.path)).requires_grad_(False)


def check_level(found, level, x, given):
    h = level.gru(x)[0]
    u = torch.tanh(level.projection(h))
    scores = u @ level.context
    a = scores.softmax(0) if given is None else torch.tensor(given) / sum(given)
    ours = found.inputs, found.states, found.keys, found.scores, found.weights, found.vector
    for mine, theirs in zip(ours, (x, h, u, scores, a, a @ h), strict=True):
        assert isinstance(mine, np.ndarray)
        assert_allclose(mine, theirs.numpy(), atol=1e-5, strict=True)
    return h, a


@given(text=reviews(), data=st.data())
def test_trace_and_explain_match_stock_layers_with_any_strikes_and_weights(
    model, stock, text, data
):
    spans = [(word.start, word.end) for word, _ in model.explain(text).words()]
    without = [span for span in spans[1:] if data.draw(st.integers(0, 4)) == 0]
    sentences = model.explain(text, without=without).sentences

    def draw(items):
        weights = st.lists(
            st.sampled_from([0.0, 0.5, 3.0]), min_size=len(items), max_size=len(items)
        )
        return data.draw(st.none() | weights.filter(any))

    p_s = draw(sentences)
    p_w = {at: row for at, each in enumerate(sentences) if (row := draw(each.words))}
    edits = {"without": without, "sentence_weights": p_s, "word_weights": p_w}
    trace, result = model.trace(text, **edits), model.explain(text, **edits)

    vectors = []
    for at, (level, sentence) in enumerate(zip(trace.words, result.sentences, strict=True)):
        x = stock.embedding(torch.tensor([word.id for word in sentence.words]))
        h, a = check_level(level, stock.word, x, p_w.get(at))
        assert [word.weight for word in sentence.words] == approx(a.tolist(), abs=1e-5)
        vectors.append(a @ h)
    h, a = check_level(trace.sentences, stock.sentence, torch.stack(vectors), p_s)
    logits = stock.output(a @ h)
    assert_allclose(trace.contributions, a[:, None] * (h @ stock.output.weight.T), atol=1e-5)
    assert_allclose(trace.logits, logits, atol=1e-5)
    assert_allclose(trace.contributions.sum(0) + trace.bias, logits, atol=1e-5)
    assert_allclose(trace.probabilities, logits.softmax(0), atol=1e-5)
    assert_allclose(list(result.probabilities.values()), logits.softmax(0), atol=1e-5)
    assert [each.weight for each in result.sentences] == approx(a.tolist(), abs=1e-5)
    assert result.edited == bool(p_s or p_w)


def test_writing_into_a_trace_changes_no_later_result(model):
    before, trace = model.explain(REVIEW), model.trace(REVIEW)
    trace.bias[0] += 5
    trace.sentences.context[:] = 0
    assert model.explain(REVIEW) == before


def test_a_mean_has_even_weights_and_a_max_has_no_trace(make_checkpoint):
    mean, top = (han.load(make_checkpoint(name, pooling=name)) for name in ("mean", "max"))
    trace = mean.trace(REVIEW)
    assert trace.sentences.weights == approx([1 / 3] * 3)
    assert trace.words[0].vector == approx(trace.words[0].states.mean(0), abs=1e-6)
    assert trace.contributions.sum(0) + trace.bias == approx(trace.logits, abs=1e-5)
    with pytest.raises(han.HanError, match="pools by max"):
        top.trace(REVIEW)
    for call in (mean.explain, mean.trace, top.explain):
        with pytest.raises(han.HanError, match="no attention to change"):
            call(REVIEW, sentence_weights=[1, 1, 0])


def test_a_text_that_is_all_struck_out_has_no_trace(model):
    with pytest.raises(han.HanError, match="nothing to trace"):
        model.trace("good", without=[(0, 4)])
