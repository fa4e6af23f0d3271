"""Train a narrow network from word2vec vectors, on whole reviews and their stars.

    python -m recipes.yelp.first WIDE.safetensors FOLDER OUT.safetensors

FOLDER has train.npz and valid.npz. Of WIDE, only the labels, tokenizer and word list are used.
"""

import sys
from dataclasses import replace
from pathlib import Path

import torch

from han import checkpoint
from han.model.network import Network
from han.training.vectors import word2vec
from recipes.yelp import kernel
from recipes.yelp.data import load
from recipes.yelp.learn import Recipe, finished, learn

RECIPE = Recipe(rate=0.007, embedding_rate=0.02, dropout=0.1, word_dropout=0.04)
PASSES = 2


def main(wide: Path, folder: Path, output: Path) -> None:
    kernel.prepare_process()
    torch.manual_seed(0)
    stored, data = checkpoint.read(wide), load(folder / "train.npz")
    sizes = replace(stored.sizes, word_hidden=64, sentence_hidden=64, attention=64)
    vectors = word2vec([data[0]], (sizes.vocabulary, sizes.embedding), passes=1, skip_gram=False)
    network, valid = Network(sizes), load(folder / "valid.npz")
    network.embedding.weight.data = 3 * torch.from_numpy(vectors)  # learns faster than at 1
    order = torch.cat([torch.randperm(len(data[0])) for _ in range(PASSES)]).numpy()
    card = {
        "command": "python -m recipes.yelp.first made/yelp-wide.safetensors made/yelp "
        "OUT.safetensors",
        "rows": {"train": len(data[0]), "valid": len(valid[0])},
        "curve": learn(network, RECIPE, data, order, valid),
    }
    checkpoint.save(finished(stored, network, RECIPE, card, valid), output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
