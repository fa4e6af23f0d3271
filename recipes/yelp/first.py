"""Train the large teacher from word2vec vectors, on whole reviews and their stars.

    python -m recipes.yelp.first EARLIER.safetensors FOLDER OUT.safetensors

FOLDER has train.npz and valid.npz. Of EARLIER, only the labels, tokenizer and word list are used.
"""

import sys
from dataclasses import replace
from pathlib import Path

import torch

from han.models import checkpoint
from han.network.network import Network
from han.train.machine import tune_process
from han.train.vectors import word2vec
from recipes.quick.data import load
from recipes.quick.learn import Recipe, finished, learn

RECIPE = Recipe(passes=3, rate=0.006, embedding_rate=0.016, dropout=0.14, word_dropout=0.06)


def main(earlier: Path, folder: Path, output: Path) -> None:
    tune_process()
    torch.manual_seed(3)
    stored = checkpoint.read(earlier)
    data, valid = load(folder / "train.npz"), load(folder / "valid.npz")
    sizes = replace(stored.sizes, embedding=200, word_hidden=96, sentence_hidden=96)
    network, shape = Network(sizes), (sizes.vocabulary, sizes.embedding)
    vectors = word2vec([data[0]], shape, passes=1, skip_gram=False, cache=folder)
    network.embedding.weight.data = 3 * torch.from_numpy(vectors)  # learns faster than at 1
    card = {
        "command": "python -m recipes.yelp.first second/yelp.safetensors made/yelp OUT.safetensors",
        "rows": {"train": len(data[0]), "valid": len(valid[0])},
        "curve": learn(network, RECIPE, data, valid),
    }
    checkpoint.save(finished(stored, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
