"""The compiled level that trains `yelp` computes what the network does."""

import shutil

import numpy as np
import pytest
import torch

from han.network.documents import Documents
from han.network.network import Network
from han.network.sizes import Sizes
from recipes.quick import kernel


@pytest.mark.skipif(
    not (shutil.which("g++") and torch.cpu.get_capabilities().get("avx2")),
    reason="needs g++ and AVX2",
)
@pytest.mark.parametrize("threads", [1, 3])
def test_the_kernel_gives_the_networks_results_and_gradients(threads, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    sentences = random.integers(1, 12, 11)
    words = random.integers(1, 20, sentences.sum())
    documents = Documents(random.integers(30, size=words.sum()), words, sentences)
    network, x = Network(Sizes(30, 8, 16, 16, 16, 5)), torch.randn(30, 8, requires_grad=True)
    rows, inputs = torch.from_numpy(documents.ids), [x, *list(network.parameters())[1:]]

    def results(logits, word_weights):
        return logits, word_weights, *torch.autograd.grad(logits.square().sum(), inputs)

    reading = network.read(x, rows, documents)
    expected = results(reading.logits, reading.word_weights)
    for ours, theirs in zip(
        results(*kernel.read(network, x, rows, documents)), expected, strict=True
    ):
        assert (ours - theirs).norm() < 0.01 * theirs.norm()  # its integers keep three digits
