"""Train a teacher on whole reviews and their stars.

    python -m recipes.yelp.first narrow|large EARLIER.safetensors FOLDER OUT.safetensors

FOLDER has train.npz and valid.npz. The narrow teacher goes on from EARLIER. The large one takes
only its labels, tokenizer and word list, and starts from word2vec vectors.
"""

import sys
from dataclasses import replace
from pathlib import Path

import torch

from han import checkpoint
from han.model.documents import Documents
from han.model.network import Network
from han.model.sizes import Sizes
from han.training.machine import tune_process
from han.training.vectors import word2vec
from recipes.yelp.data import load
from recipes.yelp.learn import Recipe, finished, learn, lineage, network_of

RECIPES = {
    "narrow": Recipe(passes=2, rate=0.004, embedding_rate=0.012, dropout=0.1, word_dropout=0.06),
    "large": Recipe(passes=3, rate=0.006, embedding_rate=0.016, dropout=0.14, word_dropout=0.06),
}


def large_network(sizes: Sizes, reviews: Documents, cache: Path) -> Network:
    network = Network(replace(sizes, embedding=200, word_hidden=96, sentence_hidden=96))
    vectors = word2vec([reviews], (sizes.vocabulary, 200), passes=1, skip_gram=False, cache=cache)
    network.embedding.weight.data = 3 * torch.from_numpy(vectors)  # learns faster than at 1
    return network


def main(kind: str, earlier: Path, folder: Path, output: Path) -> None:
    tune_process()
    recipe, stored = RECIPES[kind], checkpoint.read(earlier)
    torch.manual_seed(recipe.passes)
    data, valid = load(folder / "train.npz"), load(folder / "valid.npz")
    card = {
        "command": f"python -m recipes.yelp.first {kind} made/yelp-earlier.safetensors made/yelp "
        "OUT.safetensors",
        "rows": {"train": len(data[0]), "valid": len(valid[0])},
    }
    if kind == "large":
        network = large_network(stored.sizes, data[0], folder)
    else:
        network, card["parent"] = network_of(stored), lineage(stored)
    card["curve"] = learn(network, recipe, data, valid)
    checkpoint.save(finished(stored, network, recipe, card, valid), output)


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
