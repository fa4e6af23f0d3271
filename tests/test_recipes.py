"""The recipes: their compiled level, their templates, and what they must never train on."""

import re
import shutil
import subprocess
from random import Random

import numpy as np
import pytest
import torch

from han.network.documents import Documents
from han.network.network import Network
from han.network.sizes import Sizes
from recipes import held_out
from recipes.grammar import Grammar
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


def test_a_heading_of_the_checks_is_held_out_whatever_follows_it():
    assert held_out.is_held_out("Pros: the bed\nSore points - the stairs")
    assert held_out.is_held_out("Thanks for the free hair in my salad!")
    assert not held_out.is_held_out("Pros: the bed\nCons: the stairs")


def test_templates_are_filled_whole():
    texts = list(Grammar({}, Random(0)).texts(share=0.01))
    assert [text for text, _ in texts if re.search(r"[{}|\[¶␣]|\(\w", text)] == []
    assert len({text for text, _ in texts}) > 0.9 * len(texts) > 1000


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("name", ["yelp", "amazon"])
def test_a_recipe_starts_from_the_corpora_alone(tmp_path, name):
    (tmp_path / "yelp").mkdir()
    for split in ("train", "valid"):
        (tmp_path / f"yelp/{split}.parquet").touch()
    makefile = held_out.ROOT / "recipes/Makefile"
    command = ["make", "-n", "-C", tmp_path, "-f", makefile, f"made/{name}.safetensors"]
    steps = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert f"han train {name}/train.parquet" in steps
    assert "git " not in steps
